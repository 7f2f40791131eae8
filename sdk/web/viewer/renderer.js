/** @import { Camera, Point } from './camera.js' */
/** @import { Scene } from './scene.js' */

import { byId, matchScreen } from './dom.js';
import { channels, FOREGROUND, LEVELS, MIDGROUND } from './palette.js';
import { STRIDE } from './scene.js';
import { ACTORS_PER_INSTANCE, CROWD_FRAGMENT, CROWD_VERTEX, GROUND_FRAGMENT, GROUND_VERTEX } from './shaders.js';

const FLOATS_PER_ACTOR = 8;
const COLOURS = LEVELS.flatMap(({ colour }) => channels(colour).map((channel) => channel / 255));

/** Draws the ground and the whole crowd with WebGL 2, in two calls. It lasts as long as the page. */
export class Renderer {
  #canvas;
  /** @type {{gl: WebGL2RenderingContext, ground: Program, crowd: Program} | null} */
  #device = null;
  #texels = new Float32Array(0);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks the browser to restore it.
      this.#device = null;
      byId('no-webgl').hidden = false;
    });
    canvas.addEventListener('webglcontextrestored', () => this.#open());
    this.#open();
  }

  /**
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {Point} viewpoint
   */
  draw(scene, camera, viewpoint) {
    if (!this.#device) return;
    const { gl, ground, crowd } = this.#device;
    matchScreen(this.#canvas);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);

    const cell = 10 ** Math.round(Math.log10(camera.distance / 8));
    const { reaches } = scene;
    gl.disable(gl.BLEND);
    ground.use(camera);
    gl.uniform3f(ground.uniform('grid'), camera.x % cell, camera.y % cell, cell);
    const rings = [viewpoint.x - camera.x, viewpoint.y - camera.y, reaches[FOREGROUND], reaches[MIDGROUND]];
    gl.uniform4fv(ground.uniform('rings'), rings);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    if (scene.count === 0) return;
    const rows = this.#upload(gl, scene, camera);
    gl.enable(gl.BLEND);
    crowd.use(camera);
    gl.uniform1i(crowd.uniform('count'), scene.count);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, ACTORS_PER_INSTANCE * 6, rows);
  }

  #open() {
    const gl = this.#canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    byId('no-webgl').hidden = gl !== null;
    if (!gl) return;
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.#texels = new Float32Array(0);
    this.#device = {
      gl,
      ground: new Program(gl, GROUND_VERTEX, GROUND_FRAGMENT),
      crowd: new Program(gl, CROWD_VERTEX, CROWD_FRAGMENT),
    };
  }

  /**
   * Writes the crowd into the texture, and returns how many rows it takes.
   * @param {WebGL2RenderingContext} gl
   * @param {Scene} scene
   * @param {Camera} camera
   */
  #upload(gl, { count, poses, levels, speeds, flashes, flashColours }, camera) {
    const rows = Math.ceil(count / ACTORS_PER_INSTANCE);
    const width = ACTORS_PER_INSTANCE * 2;
    if (this.#texels.length < count * FLOATS_PER_ACTOR) {
      this.#texels = new Float32Array(rows * ACTORS_PER_INSTANCE * FLOATS_PER_ACTOR);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, rows, 0, gl.RGBA, gl.FLOAT, this.#texels);
    }
    const texels = this.#texels;
    for (let i = 0, from = 0, to = 0; i < count; i++, from += STRIDE, to += FLOATS_PER_ACTOR) {
      texels[to] = poses[from] - camera.x;
      texels[to + 1] = poses[from + 1] - camera.y;
      texels[to + 2] = poses[from + 2] - camera.z;
      texels[to + 3] = poses[from + 3];
      texels[to + 4] = levels[i];
      texels[to + 5] = speeds[i];
      texels[to + 6] = flashes[i];
      texels[to + 7] = flashColours[i];
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGBA, gl.FLOAT, texels);
    return rows;
  }
}

/** A linked pair of shaders. */
class Program {
  #gl;
  #program;
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    const logs = this.#attach(gl.VERTEX_SHADER, vertex) + this.#attach(gl.FRAGMENT_SHADER, fragment);
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`a shader did not link: ${logs}${gl.getProgramInfoLog(this.#program)}`);
    }
  }

  /** @param {Camera} camera */
  use(camera) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniform2f(this.uniform('halfScreen'), camera.width / 2, camera.height / 2);
    gl.uniform4f(this.uniform('lens'), camera.distance, camera.focal, Math.sin(camera.tilt), Math.cos(camera.tilt));
    gl.uniform3fv(this.uniform('colours'), COLOURS);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.#gl.getUniformLocation(this.#program, name));
    return this.#uniforms.get(name) ?? null;
  }

  /**
   * Returns the compiler's messages.
   * @param {number} kind
   * @param {string} source
   */
  #attach(kind, source) {
    const gl = this.#gl;
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(this.#program, shader);
    return gl.getShaderInfoLog(shader) ?? '';
  }
}
