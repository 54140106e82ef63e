// Draws the layers with WebGL 2.

import { byName, fitPixels } from "./data.js";
import {
  BOX_EDGES,
  BOX_TRIANGLES,
  boxVertices,
  cubeVertices,
  dotVertices,
  groundVertices,
  lineVertices,
  ribbonVertices,
  triangleVertices,
  voxelVertices,
} from "./geometry.js";
import { FRAGMENT_SHADER, STYLE, VERTEX_SHADER } from "./shaders.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Layer, Page } from "./data.js"
 * @import { Posed } from "./tracks.js"
 * @typedef {{
 *   array: WebGLVertexArrayObject, buffer: WebGLBuffer, count: number, mode: number, style: number, placement: number[],
 * }} Batch
 * @typedef {{ surfaces: Batch[], outlines: Batch[], wires: Batch[], marks: Batch[] }} Batches
 * @typedef {Batches & { opacity: number, lift: (pixels: number) => void }} Item
 */

export class Renderer {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Page} page
   * @param {number} groundStep
   */
  constructor(gl, page, groundStep) {
    this.gl = gl;
    this.page = page;
    this.program = link(gl);
    /** @type {Map<Layer, Batches>} */
    this.uploaded = new Map();
    /** @type {Map<string, WebGLUniformLocation | null>} */
    this.uniforms = new Map();
    /** By the axis that is up. */
    this.grounds = [0, 1, 2].map((up) =>
      page.flat ? [] : this.upload(groundVertices(page.frame, up, groundStep), gl.LINES, STYLE.plain),
    );
    /** @type {Batches} Each starts with one vertex, and is filled anew by `pose`. */
    this.cubes = {
      surfaces: this.upload(new Float32Array(4), gl.TRIANGLES, STYLE.lit),
      outlines: this.upload(new Float32Array(4), gl.LINES, STYLE.plain),
      wires: [],
      marks: [],
    };
  }

  /**
   * Puts the bodies where they are now.
   * @param {Posed[]} bodies
   * @param {number} edge of their cubes
   */
  pose(bodies, edge) {
    const { gl, cubes } = this;
    const [faces, edges] = cubeVertices(bodies, edge);
    for (const batch of [...cubes.surfaces, ...cubes.outlines]) {
      const vertices = batch.mode === gl.LINES ? edges : faces;
      gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.DYNAMIC_DRAW);
      batch.count = vertices.length / 4;
    }
  }

  /**
   * @param {Camera} camera
   * @param {Layer[]} layers
   * @param {number[]} cut a plane, as its normal and its distance, beyond which nothing shows
   */
  draw(camera, layers, cut) {
    const { gl } = this;
    this.begin(camera);
    this.paint(this.grounds[this.page.up], 0.16, false);
    gl.uniform4fv(this.uniform("cut"), cut);
    const items = byName(layers).map((group, index) => ({
      ...joined(group.map((layer) => this.batches(layer))),
      opacity: group[0].opacity,
      lift: (/** @type {number} */ pixels) => {
        gl.uniform1f(this.uniform("lift"), (0.3 * Math.min(index, 4) + pixels) * camera.pixel());
      },
    }));
    if (this.page.flat) this.drawFlat(items);
    else this.drawDeep(items);
  }

  /** @param {Item[]} items */
  drawFlat(items) {
    for (const { surfaces, outlines, wires, marks, opacity } of items) {
      this.paint(surfaces, opacity, false);
      this.paint(outlines, 0.6 * opacity, false, 0.3);
      this.paint([...wires, ...marks], opacity, false);
    }
  }

  /** @param {Item[]} items */
  drawDeep(items) {
    const { gl } = this;
    const opaque = items.filter(({ opacity }) => opacity === 1);
    for (const item of opaque) this.drawBody(item);
    // A translucent layer shows only its nearest surface, or many boxes deep would add up to fog. It hides no other.
    for (const item of items.filter(({ opacity, surfaces }) => opacity < 1 && surfaces.length > 0)) {
      this.drawDepth([item]);
      this.drawBody(item);
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      this.drawDepth(opaque);
    }
    for (const { wires, marks, opacity, lift } of items) {
      lift(1.5);
      this.paint(wires, opacity, false);
      gl.disable(gl.DEPTH_TEST);
      this.paint(marks, 0.3 * opacity, false);
      gl.enable(gl.DEPTH_TEST);
      lift(3);
      this.paint(marks, opacity, false);
    }
  }

  /** @param {Item} item */
  drawBody({ surfaces, outlines, opacity, lift }) {
    lift(0);
    this.paint(surfaces, opacity, true);
    lift(1.5);
    this.paint(outlines, Math.min(1.5 * opacity, 0.85), false, opacity < 0.8 ? 1.1 : 0.35);
  }

  /** @param {Item[]} items */
  drawDepth(items) {
    this.gl.colorMask(false, false, false, false);
    for (const { surfaces, lift } of items) {
      lift(0);
      this.paint(surfaces, 1, true);
    }
    this.gl.colorMask(true, true, true, true);
  }

  /** @param {Camera} camera */
  begin(camera) {
    const { gl } = this;
    fitPixels(camera.canvas);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const feature of [gl.DEPTH_TEST, gl.BLEND]) gl.enable(feature);
    gl.depthFunc(gl.LEQUAL);
    gl.polygonOffset(1, 1);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.uniform3fv(this.uniform("target"), camera.target);
    gl.uniformMatrix3fv(this.uniform("axes"), false, camera.axes().flat());
    gl.uniformMatrix4fv(this.uniform("projection"), false, camera.projection());
    gl.uniform2f(this.uniform("viewport"), gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform1f(this.uniform("pixelRatio"), devicePixelRatio);
    gl.uniform4f(this.uniform("cut"), 0, 0, 0, 1);
  }

  /**
   * @param {Batch[]} batches
   * @param {number} opacity
   * @param {boolean} hidesOthers
   */
  paint(batches, opacity, hidesOthers, brightness = 1) {
    const { gl } = this;
    gl.depthMask(hidesOthers);
    gl.uniform1f(this.uniform("opacity"), opacity);
    gl.uniform1f(this.uniform("brightness"), brightness);
    for (const batch of batches) {
      gl.uniform1i(this.uniform("style"), batch.style);
      gl.uniform4fv(this.uniform("placement"), batch.placement);
      // The offset should leave lines alone, but Chromium's software renderer makes them flicker with it.
      gl[batch.mode === gl.TRIANGLES ? "enable" : "disable"](gl.POLYGON_OFFSET_FILL);
      gl.bindVertexArray(batch.array);
      gl.drawArrays(batch.mode, 0, batch.count);
    }
  }

  /**
   * A layer is built when it is first shown, so a hidden one costs nothing.
   * @param {Layer} layer
   */
  batches(layer) {
    if (layer.tracks.length > 0) return this.cubes;
    const batches = this.uploaded.get(layer) ?? this.build(layer);
    this.uploaded.set(layer, batches);
    return batches;
  }

  /**
   * @param {Layer} layer
   * @returns {Batches}
   */
  build({ triangles, boxes, wireBoxes, outlines, segments, dots, voxels, edges }) {
    const { TRIANGLES, LINES, POINTS } = this.gl;
    const surface = this.page.flat ? STYLE.plain : STYLE.lit;
    return {
      surfaces: [
        ...this.upload(triangleVertices(triangles, [0, 1, 2]), TRIANGLES, surface),
        ...this.upload(boxVertices(boxes, BOX_TRIANGLES), TRIANGLES, surface),
        ...voxels.flatMap((grid) =>
          this.upload(voxelVertices(grid), TRIANGLES, STYLE.voxels, [...grid.origin, grid.spacing]),
        ),
      ],
      outlines: [
        ...this.upload(triangleVertices(triangles, edges ? [0, 1, 1, 2, 2, 0] : []), LINES, STYLE.plain),
        ...this.upload(boxVertices(boxes, BOX_EDGES), LINES, STYLE.plain),
        ...this.upload(lineVertices(outlines), LINES, STYLE.plain),
      ],
      wires: this.upload(boxVertices(wireBoxes, BOX_EDGES), LINES, STYLE.plain),
      marks: [
        ...this.upload(ribbonVertices(segments), TRIANGLES, STYLE.ribbon),
        ...this.upload(dotVertices(dots), POINTS, STYLE.dot),
      ],
    };
  }

  /**
   * @param {Float32Array} vertices
   * @param {number} mode
   * @param {number} style
   * @param {number[]} placement a shift and a scale
   * @returns {Batch[]} none, if there is no vertex
   */
  upload(vertices, mode, style, placement = [0, 0, 0, 1]) {
    if (vertices.length === 0) return [];
    const { gl } = this;
    const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    const stride = style === STYLE.ribbon ? 32 : 16;
    for (let offset = 0, slot = 0; offset < stride; offset += 16, slot += 2) {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, 3, gl.FLOAT, false, stride, offset);
      gl.enableVertexAttribArray(slot + 1);
      gl.vertexAttribPointer(slot + 1, 4, gl.UNSIGNED_BYTE, true, stride, offset + 12);
    }
    return [{ array, buffer, count: vertices.byteLength / stride, mode, style, placement }];
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.uniforms.has(name)) this.uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    return this.uniforms.get(name) ?? null;
  }
}

/**
 * @param {Batches[]} parts
 * @returns {Batches}
 */
function joined(parts) {
  const all = (/** @type {keyof Batches} */ kind) => parts.flatMap((part) => part[kind]);
  return { surfaces: all("surfaces"), outlines: all("outlines"), wires: all("wires"), marks: all("marks") };
}

/** @param {WebGL2RenderingContext} gl */
function link(gl) {
  const program = gl.createProgram();
  for (const source of [VERTEX_SHADER, FRAGMENT_SHADER]) {
    const shader = gl.createShader(source === VERTEX_SHADER ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("WebGL made no shader.");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  return program;
}
