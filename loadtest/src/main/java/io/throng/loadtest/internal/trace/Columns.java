package io.throng.loadtest.internal.trace;

import io.throng.base.internal.text.SetupException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The role of each column, from the left. */
record Columns(List<Role> roles) {
    /** Also the roles that every trace needs. */
    static final Columns DEFAULT = new Columns(List.of(Role.FRAME, Role.ID, Role.X, Role.Y));

    static final String NAME_THEM =
            "name the columns in order with --trace-columns (frame, id, x, y, z, or _ to skip one)";

    static Columns fromFlag(String flag) {
        List<Role> roles = new ArrayList<>();
        for (String name : flag.split(",", -1)) {
            roles.add(Arrays.stream(Role.values())
                    .filter(role -> role.label().equalsIgnoreCase(name.strip()))
                    .findFirst()
                    .orElseThrow(() -> badFlag(flag, "has the unknown name " + Problems.quote(name))));
        }
        Columns columns = new Columns(roles);
        columns.flaw().ifPresent(flaw -> {
            throw badFlag(flag, flaw);
        });
        return columns;
    }

    private static SetupException badFlag(String flag, String flaw) {
        return new SetupException("--trace-columns " + Problems.quote(flag) + " " + flaw
                + "; list frame, id, x, y and optionally z once each, with _ for a column to skip");
    }

    /** Why these columns cannot be read, if they cannot. */
    Optional<String> flaw() {
        for (Role role : Role.values()) {
            int count = Collections.frequency(roles, role);
            if (count == 0 && DEFAULT.roles.contains(role)) {
                return Optional.of("has no " + role.label() + " column");
            }
            if (count > 1 && role != Role.SKIPPED) {
                return Optional.of("has more than one " + role.label() + " column");
            }
        }
        return Optional.empty();
    }

    /** The column's position from 0, or -1. */
    int indexOf(Role role) {
        return roles.indexOf(role);
    }

    int named() {
        return roles.size() - Collections.frequency(roles, Role.SKIPPED);
    }

    /** How many fields a row needs to reach the last column that is read. */
    int reach() {
        int reach = roles.size();
        while (reach > 0 && roles.get(reach - 1) == Role.SKIPPED) {
            reach--;
        }
        return reach;
    }
}
