// Numbers as people read them, in the same way as the text reports.

/**
 * An exact tie goes to the even digit, as in C++. `toFixed` would round it up.
 * @type {(value: number, digits: number) => string}
 */
function fixed(value, digits) {
    const isTie = value * 2 ** (digits + 1) % 2 === 1;
    return (isTie ? 2 * Math.round(value * 10 ** digits / 2) / 10 ** digits : value).toFixed(digits);
}

/** @type {(bytes: number) => string} */
function sizeText(bytes) {
    if (bytes < 999.5) return `${Math.round(bytes)} B`;
    const units = ["kB", "MB", "GB", "TB", "PB", "EB"];
    let size = bytes / 1000;
    let unit = 0;
    for (; size >= 999.95; size /= 1000) ++unit;
    return `${fixed(size, 1)} ${units[unit]}`;
}

/** @type {(nanoseconds: number) => string} */
function durationText(nanoseconds) {
    const seconds = nanoseconds / 1e9;
    if (seconds < 0.00995) return `${fixed(seconds * 1000, 1)} ms`;
    return seconds < 0.9995 ? `${fixed(seconds * 1000, 0)} ms` : `${fixed(seconds, 2)} s`;
}

/** @type {(part: number, whole: number) => string} */
const shareText = (part, whole) => `${fixed(whole > 0 ? 100 * part / whole : 0, 1)}%`;

/** @type {(count: number) => string} */
const countText = count => count.toLocaleString("en-US");

/** @type {(unit: string, amount: number) => string} */
const unitText = (unit, amount) =>
    unit === "bytes" ? sizeText(amount) : unit === "nanoseconds" ? durationText(amount) : countText(Math.round(amount));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string, letters: number) => string} */
const clipped = (text, letters) => text.length > letters ? `${text.slice(0, letters - 1)}…` : text;

/**
 * Round numbers from 0 up to `limit`, about `count` of them.
 * @type {(limit: number, count: number) => number[]}
 */
function axisTicks(limit, count) {
    const rough = Math.max(limit / count, 1);
    const power = Math.pow(10, Math.floor(Math.log10(rough)));
    const step = power * ([1, 2, 5].find(factor => factor * power >= rough) || 10);
    return Array.from({length: Math.floor(limit / step) + 1}, (_, index) => index * step);
}

/**
 * Without the zeros after its point.
 * @type {(text: string) => string}
 */
const tickText = text => text.replace(/\.?0*(?= )/, zeros => text.includes(".") ? "" : zeros).replace(/^0 .*/, "0");
