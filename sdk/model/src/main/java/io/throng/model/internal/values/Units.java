package io.throng.model.internal.values;

/** Movement as whole numbers: positions in units of the foreground's precision, angles in 65,536ths of a turn. */
public final class Units {
    /** Small enough that the difference of two positions fits in 32 bits. */
    public static final int MAX_POSITION = (1 << 30) - 1;

    private static final double STEPS_PER_DEGREE = (1 << Shape.ANGLE_BITS) / 360.0;

    private Units() {}

    public static int position(double metres, double metresPerUnit) {
        double units = Math.rint(Codecs.finite(metres) / metresPerUnit);
        if (Math.abs(units) > MAX_POSITION) {
            throw new IllegalArgumentException(
                    metres + " is more than " + (long) (MAX_POSITION * metresPerUnit) + " m from the origin");
        }
        return (int) units;
    }

    public static int angle(double degrees) {
        return (int) (long) Math.rint(Codecs.finite(degrees) * STEPS_PER_DEGREE) & 0xFFFF;
    }

    /** From -180 up to 180. */
    public static double degrees(int angle) {
        return (short) angle / STEPS_PER_DEGREE;
    }
}
