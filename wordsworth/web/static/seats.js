// What this browser keeps: its seats, any move that has yet to be sent, and a person's choices.
// Each has a key of its own, so that tabs cannot undo each other.

/** @import { Change } from "./delivery.js" */
/** @import { Summary } from "./types.js" */
/**
 * @typedef {object} Seat
 * @property {string} token
 * @property {Summary | null} [summary] As last heard; null if the token held no seat then.
 * @property {string | null} [listedRematch] It is put in the list of games only once.
 */

const SEAT = "seat:";
const UNSENT = "unsent:";
const TOKEN_BYTES = 24;

/** @param {string} key */
function read(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

/**
 * @param {string} key
 * @param {object | null} value
 */
function write(key, value) {
  if (value) localStorage.setItem(key, JSON.stringify(value));
  else localStorage.removeItem(key);
}

/**
 * @param {string} room
 * @returns {Seat | null}
 */
export function seatIn(room) {
  return read(SEAT + room);
}

/**
 * @param {string} room
 * @param {Partial<Seat>} facts
 */
export function keepSeat(room, facts) {
  write(SEAT + room, { ...seatIn(room), ...facts });
}

/** @param {string} room */
export function forgetSeat(room) {
  write(SEAT + room, null);
  write(UNSENT + room, null);
}

export function roomsWithSeats() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
  return keys.map((key) => key.slice(SEAT.length));
}

export function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} room
 * @returns {Change | null}
 */
export function unsentIn(room) {
  return read(UNSENT + room);
}

/**
 * @param {string} room
 * @param {Change | null} change
 */
export function keepUnsent(room, change) {
  write(UNSENT + room, change);
}

export function lastName() {
  return localStorage.getItem("name") ?? "";
}

/** @param {string} name */
export function keepName(name) {
  localStorage.setItem("name", name);
}

/** @returns {Record<string, string>} */
export function lastOptions() {
  return read("options") ?? {};
}

/** @param {Record<string, string>} options */
export function keepOptions(options) {
  write("options", options);
}
