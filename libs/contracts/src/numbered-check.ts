/** In an export, stands for the name of a hidden case's own check, which may quote the answer. */
export const numberedCheck = (place: number) => `check ${place + 1}`;
