package io.throng.simulator.internal.game;

import java.util.Locale;

/** The RPCs that every {@link Subject} declares. */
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
    MULTICAST_TO_EVERYONE(Target.EVERYONE, Caller.SERVER, true);

    /** Where the handler runs. */
    public enum Target {
        SERVER,
        CLIENT,
        FOREGROUND,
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
        return target == Target.FOREGROUND || target == Target.EVERYONE;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
