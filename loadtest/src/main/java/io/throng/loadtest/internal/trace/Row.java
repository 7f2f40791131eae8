package io.throng.loadtest.internal.trace;

/** One person at one frame, in metres. Ids that are equal as numbers are equal as text. */
record Row(int line, double frame, String id, double x, double y, double z) {
    double distanceTo(Row other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
    }
}
