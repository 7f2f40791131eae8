package io.throng.simulator.internal.game;

import java.util.Locale;

/** The RPCs that a {@link Subject} declares. Only some types have those for a group or a radius. */
public enum CallKind {
    SERVER(Target.SERVER, Caller.HOLDER, true),
    SERVER_FROM_ANYONE(Target.SERVER, Caller.ANY_CLIENT, true),
    SERVER_UNRELIABLE(Target.SERVER, Caller.HOLDER, false),
    CLIENT(Target.CLIENT, Caller.SERVER, true),
    CLIENT_FROM_ANYONE(Target.CLIENT, Caller.ANY_CLIENT, true),
    CLIENT_UNRELIABLE(Target.CLIENT, Caller.SERVER, false),
    MULTICAST(Target.FOREGROUND, Caller.SERVER, true),
    MULTICAST_FROM_AUTHORITY(Target.FOREGROUND, Caller.AUTHORITY, true),
    MULTICAST_UNRELIABLE(Target.FOREGROUND, Caller.SERVER, false),
    MULTICAST_TO_EVERYONE(Target.EVERYONE, Caller.SERVER, true),
    MULTICAST_TO_MIDGROUND(Target.MIDGROUND, Caller.SERVER, false),
    GROUP(Target.GROUP, Caller.SERVER, true),
    GROUP_FROM_AUTHORITY(Target.GROUP, Caller.AUTHORITY, true),
    GROUP_UNRELIABLE(Target.GROUP, Caller.SERVER, false),
    RADIUS(Target.RADIUS, Caller.SERVER, true),
    RADIUS_FROM_AUTHORITY(Target.RADIUS, Caller.AUTHORITY, true),
    RADIUS_UNRELIABLE(Target.RADIUS, Caller.SERVER, false);

    public static final double RADIUS_METRES = 50;

    /** Where the handler runs. */
    public enum Target {
        SERVER,
        CLIENT,
        FOREGROUND,
        MIDGROUND,
        GROUP,
        RADIUS,
        EVERYONE
    }

    public enum Caller {
        SERVER,
        AUTHORITY,
        /** The authority or the owner. */
        HOLDER,
        ANY_CLIENT
    }

    public final Target target;
    public final Caller caller;
    public final boolean isReliable;

    CallKind(Target target, Caller caller, boolean isReliable) {
        this.target = target;
        this.caller = caller;
        this.isReliable = isReliable;
    }

    public boolean isMulticast() {
        return target != Target.SERVER && target != Target.CLIENT;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
