// Asking the server.

import { seatIn } from "./seats.js";

const USUAL_SECONDS = 10;
export const POLL_SECONDS = 30; // longer than the server waits for a change
export const RETRY_SECONDS = 1;

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @typedef {object} Options
 * @property {object} [body] With one, it is a POST.
 * @property {string} [token]
 * @property {number} [seconds] How long to wait for an answer.
 * @property {AbortSignal} [signal] For giving up sooner.
 */

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function ask(path, options = {}) {
  const { body, token, seconds = USUAL_SECONDS, signal } = options;
  const controller = new AbortController();
  signal?.addEventListener("abort", () => controller.abort());
  const timer = setTimeout(() => controller.abort(), 1000 * seconds);
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      signal: controller.signal,
    });
    answer = await response.json();
  } catch (cause) {
    throw new Error("The server cannot be reached.", { cause });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/**
 * Ask about a game, as the holder of our seat in it.
 * @param {string} room
 * @param {string} path
 * @param {Options} options
 */
export function askRoom(room, path, options = {}) {
  const token = seatIn(room)?.token;
  return ask(`games/${encodeURIComponent(room)}${path}`, { ...options, token });
}

/**
 * @param {number} seconds
 * @param {AbortSignal} signal Cuts it short.
 */
export function pause(seconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds);
    signal.addEventListener("abort", resolve, { once: true });
  });
}
