/** The longest packet that a member may send, by either path. */
export const MOST_CHARACTERS = 32_000;

/** How long a connection outlasts its closing, so that the last packets leave. */
export const LINGER_MS = 1000;
