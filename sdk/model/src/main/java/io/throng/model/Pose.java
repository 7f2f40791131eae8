package io.throng.model;

/** The value of a {@link Movement} at one moment. */
public record Pose(Vector3 position, Rotation rotation) {}
