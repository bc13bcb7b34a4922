// The shapes that web/views.py sends.

/**
 * @typedef {{text: string, start: number, points: number}} Word
 * @typedef {{points: number, words: Word[]}} Line
 * @typedef {{cells: (string | null)[][], rows: Line[], columns: Line[], total: number}} Grid
 * @typedef {{row: number, column: number}} Cell
 * @typedef {Cell & {letter: string}} Move
 * @typedef {Move & {expected: number, words: string[]}} Hint
 * @typedef {{link: string, qrCode: string[], reachesOthers: boolean}} Link
 * @typedef {"waiting" | "cancelled" | "playing" | "over"} Stage
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {"computer" | "free" | "invited" | "here" | "away" | "slow" | "left" | "resigned"} state
 */

/**
 * @typedef {object} Summary
 * @property {Stage} stage
 * @property {string} title
 * @property {string} status
 * @property {string} variant
 * @property {boolean} needsUs
 * @property {number} savedAt In seconds.
 * @property {string | null} rematch
 */

/**
 * @typedef {object} Menu
 * @property {string[]} levels
 * @property {number[]} sizes
 * @property {Record<string, {about: string, sizes: number[]}>} lists
 * @property {Record<string, string>} scorings
 * @property {number} mostPlayers
 * @property {{level: string, size: number, words: string, scoring: string}} usual
 * @property {string} rules
 * @property {string} variant
 */

/**
 * @typedef {object} Game
 * @property {number} revision
 * @property {Stage} stage
 * @property {string} rules
 * @property {string} variant
 * @property {number} size
 * @property {Player[]} players
 * @property {string | null} follows The room of the game that this is a rematch of.
 * @property {number | null} seat Ours. Without one, none of the rest is sent.
 * @property {[string, string][]} capitals Each letter of the alphabet, and how to show it.
 * @property {string[]} levels
 * @property {string} level That of its computers, or else the usual one.
 * @property {{host: number, mayArrange: boolean, isFull: boolean}} lobby Before the game.
 * @property {Turn} turn During it.
 * @property {Result} result After it.
 */

/**
 * @typedef {object} Turn
 * @property {number} toMove
 * @property {number[]} movers All who may move now.
 * @property {string | null} pending The letter to place; null when one is to be called.
 * @property {{seat: number, letter: string}[]} calls
 * @property {Grid} grid
 * @property {[number, number][]} legalCells
 * @property {boolean} allowsHelp
 * @property {boolean} canUndo
 * @property {boolean} mayEnd
 * @property {string | null} trouble Why the computer has not moved.
 */

/**
 * @typedef {object} Result
 * @property {Grid[]} grids
 * @property {number[]} winners
 * @property {string} verdict
 * @property {string} ending Empty if everyone stayed to the end.
 * @property {string | null} rematch
 */

/**
 * @typedef {object} ReviewedMove
 * @property {number} turn
 * @property {boolean} called
 * @property {number} cost
 * @property {Move} played
 * @property {Move} best
 * @property {Grid} grid
 * @property {number} expected After the best move.
 * @property {{relation: string, direction: string, line: number, name: string, words: string[]}[]} lines
 */

/**
 * @typedef {object} Review
 * @property {number} steps
 * @property {number} stepsDone
 * @property {ReviewedMove[]} moves
 * @property {Grid | null} bestGrid
 * @property {string} aboutCost
 * @property {Record<string, string>} relations What each one means.
 */

export {};
