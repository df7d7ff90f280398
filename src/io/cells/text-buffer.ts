const ZERO = 48;
const BILLION = 1e9;

/** Builds a long text from many short pieces and numbers, without making a string of each. */
export class TextBuffer {
  private codes = new Uint16Array(4096);
  private length = 0;

  add(text: string): void {
    const start = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) this.codes[start + i] = text.charCodeAt(i);
  }

  /** Adds a non-negative whole number, padded with leading zeros to `least` digits. */
  addDigits(whole: number, least: number): void {
    if (whole >= BILLION) {
      this.addDigits(Math.floor(whole / BILLION), least - 9);
      return this.addDigits(whole % BILLION, 9);
    }
    let rest = whole | 0;
    let count = 1;
    for (let limit = 10; rest >= limit; limit *= 10) count++;
    const start = this.reserve(Math.max(count, least));
    for (let i = this.length - 1; i >= start; i--) {
      const tens = (rest / 10) | 0;
      this.codes[i] = ZERO + rest - 10 * tens;
      rest = tens;
    }
  }

  /** Removes up to `most` trailing zeros. */
  dropZeros(most: number): void {
    for (let dropped = 0; dropped < most && this.codes[this.length - 1] === ZERO; dropped++) this.length--;
  }

  /** Returns the text and empties the buffer. */
  take(): string {
    const text = Buffer.from(this.codes.buffer, 0, 2 * this.length).toString('utf16le');
    this.length = 0;
    return text;
  }

  /** @returns Where the `count` new characters start. */
  private reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.codes.length) this.grow();
    return start;
  }

  private grow(): void {
    const larger = new Uint16Array(2 * this.length);
    larger.set(this.codes);
    this.codes = larger;
  }
}
