package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import org.jspecify.annotations.Nullable;

/**
 * An RPC or other message on its way from the engine to clients. A gateway does not read its payload.
 *
 * @param target a session's id, an actor's slot or a group's id, depending on the audience; 0 for everyone
 * @param order the call's position among its tick's calls
 * @param caller the server, unless this is a client's reliable multicast
 * @param sphere a gateway is sent it only if the audience is a radius
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(
        Audience audience,
        int target,
        int order,
        boolean isReliable,
        Caller caller,
        byte[] payload,
        @Nullable Sphere sphere) {
    /** A centre and a radius, in metres. */
    public record Sphere(double x, double y, double z, double radius) {
        public static final Sphere NONE = new Sphere(0, 0, 0, 0);

        public boolean contains(double pointX, double pointY, double pointZ) {
            double dx = pointX - x;
            double dy = pointY - y;
            double dz = pointZ - z;
            return dx * dx + dy * dy + dz * dz <= radius * radius;
        }
    }

    /** A message from the server to an audience other than a radius. */
    public Call(Audience audience, int target, int order, boolean isReliable, byte[] payload) {
        this(audience, target, order, isReliable, Caller.SERVER, payload, null);
    }

    public Call withPayload(byte[] next) {
        return new Call(audience, target, order, isReliable, caller, next, sphere);
    }
}
