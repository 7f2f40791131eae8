package io.throng.base.internal.text;

/** Range checks whose messages name the setting, the value and the allowed range. */
public final class Check {
    private Check() {}

    public static void range(String setting, long value, long min, long max) {
        if (value < min || value > max) {
            throw new SetupException(setting + " is " + value + "; use " + min + " to " + max);
        }
    }

    public static void range(String setting, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new SetupException(setting + " is " + value + "; use " + min + " to " + max);
        }
    }
}
