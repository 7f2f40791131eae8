package io.throng.loadtest.internal.trace;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a column holds. */
enum Role {
    FRAME("fr|frames?(?:id|no|nr|num|number|index|idx)?"),
    ID("p?id|(?:person|pers|pedestrian|ped|track|agent|actor)(?:id)?"),
    X("(?:pos|position)?x|x(?:pos|position)"),
    Y("(?:pos|position)?y|y(?:pos|position)"),
    Z("(?:pos|position)?z|z(?:pos|position)"),
    SKIPPED("(?!)");

    private final Pattern headings;

    Role(String headings) {
        this.headings = Pattern.compile(headings);
    }

    /** The role that a header gives by this name, which is in lower case and has no punctuation. */
    static Role ofHeading(String name) {
        for (Role role : values()) {
            if (role.headings.matcher(name).matches()) {
                return role;
            }
        }
        return SKIPPED;
    }

    /** Its name in {@code --trace-columns} and in messages. */
    String label() {
        return this == SKIPPED ? "_" : name().toLowerCase(Locale.ROOT);
    }
}
