package io.throng.link.internal.aeron;

import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The addresses at which one process looks for its world over UDP. A process that starts after a takeover has only this list to go by.
 * So the list of the engine that starts a world holds for that world's whole life: every follower must have the same list and be on it,
 * and every gateway must have all of it.
 *
 * <p>Lists are compared as they are written, because a name may stand for different addresses on different machines, or for none yet.
 *
 * @param own those of {@code all} at which this process listens
 */
record EngineList(List<String> all, List<String> own) {
    static final EngineList NONE = new EngineList(List.of(), List.of());

    static EngineList ofGateway(List<InetSocketAddress> listed) {
        return new EngineList(texts(listed), List.of());
    }

    /** This looks the names up, so it may block. */
    static EngineList ofEngine(List<InetSocketAddress> listed, InetSocketAddress link) {
        return new EngineList(
                texts(listed),
                texts(listed.stream().filter(each -> leadsTo(each, link)).toList()));
    }

    /** Where to look for an engine other than this process. */
    List<String> others() {
        return all.stream().filter(address -> !own.contains(address)).toList();
    }

    /** For a follower: where gateways and later engines will find it. */
    String ownAddress(InetSocketAddress link) {
        if (own.isEmpty()) {
            throw new SetupException(
                    "this engine listens at " + LinkSettings.text(link) + ", but --engine lists only "
                            + describe(all) + ", so nothing that starts after it has taken over could find the world;"
                            + " choose a --link that is listed, or list this one for every engine and gateway."
                            + " A listed name must resolve to this machine, and behind a NAT the private address must be listed too");
        }
        return own.get(0);
    }

    /** For a follower, which is about to follow a primary that has this list. */
    void requireSameAs(List<String> ofWorld) {
        if (!Set.copyOf(ofWorld).equals(Set.copyOf(all))) {
            boolean hasSpare = ofWorld.size() > 1;
            throw new SetupException(
                    "--engine lists " + describe(all) + " here, but the world was started with "
                            + describe(ofWorld)
                            + ". After a takeover, an engine with one of these lists could miss the world and start a second; "
                            + (hasSpare
                                    ? "give this engine the world's list, written the same way"
                                    : "stop the world, and start it with an --engine for every address at which an engine may be"));
        }
    }

    /** For a gateway. A world with one address never moves, so a gateway may know that address by any name. */
    void requireAllOf(List<String> ofWorld) {
        List<String> missing =
                ofWorld.stream().filter(address -> !all.contains(address)).toList();
        if (ofWorld.size() > 1 && !missing.isEmpty()) {
            throw new SetupException("the world's engine may move to " + describe(missing)
                    + ", where this gateway would not look for it after a restart; give the gateway an --engine for each of "
                    + describe(ofWorld) + ", written the same way");
        }
    }

    private static String describe(List<String> addresses) {
        return addresses.isEmpty() ? "no --engine" : Escapes.line(String.join(", ", addresses));
    }

    private static List<String> texts(List<InetSocketAddress> addresses) {
        return addresses.stream()
                .map(address -> LinkSettings.text(address).toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    /** A wildcard stands for each of the machine's addresses. See {@link LocalAddresses}. */
    private static boolean leadsTo(InetSocketAddress listed, InetSocketAddress link) {
        if (listed.getPort() != link.getPort()) {
            return false;
        }
        try {
            InetAddress host = InetAddress.getByName(listed.getHostString());
            return host.equals(link.getAddress())
                    || (link.getAddress().isAnyLocalAddress()
                            && (host.isLoopbackAddress() || NetworkInterface.getByInetAddress(host) != null));
        } catch (IOException e) {
            // The name may be that of a machine that does not exist yet.
            return false;
        }
    }
}
