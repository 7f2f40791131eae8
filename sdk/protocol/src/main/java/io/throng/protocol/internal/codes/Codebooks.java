package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.memory.Prefetch;
import org.jspecify.annotations.Nullable;

/**
 * The codebooks that a client holds for one level. There are two places, so that the codebook in use stays while its
 * successor is on the way. Each page or block names a place, or {@link #NONE}.
 */
public final class Codebooks {
    public static final int NONE = 0;
    public static final int PLACES = 2;
    public static final int PLACE_BITS = 2;

    private final @Nullable Codebook[] books = new Codebook[PLACES + 1];
    private final int[] ticks = new int[PLACES + 1];

    private int fetchedTick;

    public static int readPlace(BitReader in) {
        return BitReader.below(in.readInt(PLACE_BITS), PLACES + 1, "a codebook's place");
    }

    /** {@code tick} is the newest that the client had heard of when the codebook was complete. */
    public void put(int place, Codebook book, int tick) {
        books[1 + BitReader.below(place - 1, PLACES, "a codebook's place, less one,")] = book;
        ticks[place] = tick;
    }

    /**
     * Whether the place holds the codebook that a packet of that tick was coded with, rather than a later one or none.
     */
    public boolean serves(int place, int tick) {
        return place == NONE || (books[place] != null && ticks[place] < tick);
    }

    /**
     * The codebook for a page or block in a packet of that tick. The game's own work evicts a codebook from the CPU's
     * cache between ticks, so it is prefetched once a tick.
     */
    public @Nullable Codebook at(int place, int tick) {
        Codebook book = books[place];
        if (book != null && tick != fetchedTick) {
            fetchedTick = tick;
            Prefetch.keep(book.prefetch());
        }
        return book;
    }
}
