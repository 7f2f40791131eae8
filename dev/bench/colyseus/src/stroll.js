const TURN_RADIANS_PER_SECOND = Math.PI;
const ACCELERATION = 10;
const GRAVITY = 9.81;
const JUMP_SPEED = Math.sqrt(2 * GRAVITY);

/** @param {number} low @param {number} high */
const between = (low, high) => low + Math.random() * (high - low);

/** @param {number} value @param {number} limit */
const within = (value, limit) => Math.max(-limit, Math.min(limit, value));

/** One actor of the `field` scenario, by the rules of the arena's Stroll class. */
export class Stroll {
  z = 0;
  #halfWidth;
  #speed = 0;
  #wantedHeading = 0;
  #wantedSpeed = 0;
  #untilChoice = 0;
  #untilJump = between(0, 20);
  #sinceJump = Infinity;

  /** @param {number} halfWidth of the square, in metres */
  constructor(halfWidth) {
    this.#halfWidth = halfWidth;
    this.x = between(-halfWidth, halfWidth);
    this.y = between(-halfWidth, halfWidth);
    this.#choose();
    this.heading = this.#wantedHeading;
    this.#speed = this.#wantedSpeed;
    this.#untilChoice *= Math.random();
  }

  /** @param {number} seconds */
  advance(seconds) {
    if ((this.#untilChoice -= seconds) <= 0) this.#choose();
    const turn = this.#wantedHeading - this.heading;
    this.heading += within(turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)), TURN_RADIANS_PER_SECOND * seconds);
    this.#speed += within(this.#wantedSpeed - this.#speed, ACCELERATION * seconds);
    const x = this.x + Math.cos(this.heading) * this.#speed * seconds;
    const y = this.y + Math.sin(this.heading) * this.#speed * seconds;
    if (Math.max(Math.abs(x), Math.abs(y)) <= this.#halfWidth) {
      this.x = x;
      this.y = y;
    } else {
      this.#wantedHeading = Math.atan2(-this.y, -this.x);
    }
    this.#sinceJump += seconds;
    if ((this.#untilJump -= seconds) <= 0) {
      this.#untilJump = between(1, 19);
      this.#sinceJump = 0;
    }
    this.z = this.#sinceJump < 1 ? Math.max(0, this.#sinceJump * (JUMP_SPEED - (GRAVITY * this.#sinceJump) / 2)) : 0;
  }

  #choose() {
    this.#untilChoice = between(1, 5);
    this.#wantedHeading = between(-Math.PI, Math.PI);
    const pace = Math.random();
    this.#wantedSpeed = pace < 0.2 ? 0 : pace < 0.5 ? 1.5 : 5;
  }
}
