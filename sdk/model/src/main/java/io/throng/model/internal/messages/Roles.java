package io.throng.model.internal.messages;

/** A client's relation to an actor, as two flags: whether it has authority, and whether it is the owning connection. */
public final class Roles {
    private static final int HAS_AUTHORITY = 1;
    private static final int IS_OWNER = 2;

    private Roles() {}

    public static int of(boolean hasAuthority, boolean isOwner) {
        return (hasAuthority ? HAS_AUTHORITY : 0) | (isOwner ? IS_OWNER : 0);
    }

    public static boolean hasAuthority(int roles) {
        return (roles & HAS_AUTHORITY) != 0;
    }

    public static boolean isOwner(int roles) {
        return (roles & IS_OWNER) != 0;
    }
}
