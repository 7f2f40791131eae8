package io.throng.simulator.internal.truth;

import io.throng.model.Transfer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transfer between the server and a player, and what each end has been told of it. */
public final class Shipment {
    public final int player;
    public final boolean isUpload;
    public final byte[] bytes;
    /** What the receiver was handed, each time that it was told that the transfer was done. */
    public final List<byte[]> received = new ArrayList<>();

    public final List<Transfer.Failure> failures = new ArrayList<>();
    /** How many of its two ends have heard how it ended. */
    public int endings;

    public boolean isCancelled;

    /** Null once the server has heard how it ended. */
    public @Nullable Transfer serversEnd;

    public Shipment(int player, boolean isUpload, byte[] bytes) {
        this.player = player;
        this.isUpload = isUpload;
        this.bytes = bytes;
    }

    @Override
    public String toString() {
        return "a transfer of " + bytes.length + " bytes " + (isUpload ? "from " : "to ") + Truth.nameOf(player);
    }
}
