/**
 * Owns all of the engine's I/O: its threads, the system clock, the Aeron link, the checkpoint and level files, and the
 * readings that the admin port serves.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.service;
