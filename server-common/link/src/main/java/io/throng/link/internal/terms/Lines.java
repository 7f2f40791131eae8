package io.throng.link.internal.terms;

import java.util.List;

/** How a peer reaches engines: by Aeron, or in a simulation. An address is text that only the implementation reads. */
public interface Lines {
    /** The addresses at which to look for an engine, when none is heard. */
    List<String> addresses();

    Line open(String address, Line.Handler handler);

    /** For a follower: the address at which gateways can dial it. It throws if they would not look for it there. */
    String ownAddress();

    /** Every address at which the world may be, as this peer was told. It is empty where peers find all engines without being told. */
    default List<String> engines() {
        return List.of();
    }

    /** Throws, with the way out, unless this peer's {@link #engines} agree with those of the world that it has found. */
    default void checkAgainst(List<String> ofWorld) {}

    /** Closes the lines that are still open, and whatever carries them. */
    default void close() {}
}
