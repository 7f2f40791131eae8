package io.throng.model.internal.types;

import static java.util.Objects.requireNonNull;

import io.throng.model.Level;

/**
 * How the actors of a type compete for a client's foreground and midground.
 *
 * @param weight an actor is ranked as if its distance were divided by this
 * @param maximumLevel the highest level that ranking gives an actor
 */
public record Ranking(double weight, Level maximumLevel) {
    public static final Ranking DEFAULT = new Ranking(1, Level.FOREGROUND);

    public Ranking {
        if (!(weight >= 0.01 && weight <= 100)) {
            throw new IllegalArgumentException("its weight in ranking is " + weight + "; use 0.01 to 100");
        }
        requireNonNull(maximumLevel, "maximumLevel");
    }
}
