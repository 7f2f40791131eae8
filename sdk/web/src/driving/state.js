import { readMovement } from '../wire/movement.js';
import { Malformed } from '../wire/reasons.js';
import { isSameValue } from '../wire/values.js';

/** Another language may round a sine differently, so angles may be this many 65,536ths of a turn apart. */
const ANGLE_TOLERANCE = 2;

/** @typedef {import('../wire/description.js').Property} Property */
/** @typedef {import('../world/replica.js').Replica} Replica */

/** What a step depends on, at one moment: the movement, its parent and the predicted properties. */
export class DrivenState {
  #replica;

  /**
   * @param {Replica} replica
   * @param {import('../world/replica.js').Values} values laid out as the replica's, of which only `properties` count
   * @param {Float64Array} position exact, in metres, so that small steps add up as they do on the server
   * @param {Set<Property>} properties
   */
  constructor(replica, { row, values }, position, properties) {
    this.#replica = replica;
    this.row = row;
    this.values = values;
    this.position = position;
    this.properties = properties;
  }

  /** @param {import('../wire/bits.js').BitReader} reader at the position of a drive's state @param {Replica} replica */
  static read(reader, replica) {
    const position = Float64Array.of(reader.double(), reader.double(), reader.double());
    if (!position.every(Number.isFinite)) throw new Malformed(`a drive's position is ${position}`);
    const state = new DrivenState(replica, replica.snapshot(), position, new Set());
    for (const property of replica.type.properties) {
      if (!reader.bit()) continue;
      replica.read(reader, property, state);
      state.properties.add(property);
    }
    return state;
  }

  /** @returns {DrivenState} */
  copy() {
    return new DrivenState(this.#replica, { row: this.row.slice(), values: this.values.slice() }, this.position.slice(), this.properties);
  }

  /** Writes its movement as six numbers. @param {Float64Array} out */
  readPose(out) {
    readMovement(this.row, this.#replica.type.movementFields, 1, out);
    for (let axis = 0; axis < 3; axis++) out[axis] = this.position[axis];
    return out;
  }

  /** @param {DrivenState} other */
  agreesWith(other) {
    const { type, world } = this.#replica;
    const halfUnit = 0.5 / world.description.unitsPerMetre;
    if (this.position.some((metres, axis) => Math.abs(metres - other.position[axis]) > halfUnit)) return false;
    for (let field = 3; field < type.movementFields; field++) {
      if (Math.abs(((this.row[field] - other.row[field]) << 16) >> 16) > ANGLE_TOLERANCE) return false;
    }
    return [...this.properties].every((property) => {
      const { storage, index, field, shape } = property;
      if (storage !== 'row') return isSameValue(this.values[index], other.values[index]);
      return property === type.movement || shape.widths.every((_, i) => this.row[field + i] === other.row[field + i]);
    });
  }
}
