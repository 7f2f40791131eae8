package io.throng.simulator.internal.checks;

import io.throng.simulator.internal.game.Supply;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Secret;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** No hidden text reaches a client's socket, whether or not its game is shown it. Texts are found at any bit offset. */
public final class Eavesdropping implements Invariant {
    /** Every tag starts with {@code $1}, and the stream's first bits are the lowest. */
    private static final int TAG_START = '$' | '1' << 8;

    private final Stage stage;
    private final Runnable countText;

    public Eavesdropping(Stage stage) {
        this.stage = stage;
        countText = stage.counts.checker("texts-on-the-wire");
    }

    @Override
    public void onConnect(Player player) {
        player.client().link().observePackets((packet, offset, length) -> {
            long window = 0;
            for (int bit = offset * 8; bit < (offset + length) * 8; bit++) {
                window = window >>> 1 | (long) (packet[bit >> 3] >> (bit & 7)) << 63;
                if ((window & 0xFFFF) == TAG_START) {
                    overhear(player, window);
                }
            }
        });
    }

    private void overhear(Player player, long window) {
        byte[] bytes = ByteBuffer.allocate(Supply.TAG_CHARS)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(window)
                .array();
        List<Secret> secrets = stage.truth.secretsWith(new String(bytes, StandardCharsets.US_ASCII));
        if (secrets.stream().anyMatch(secret -> secret.wasVisibleTo(player.number))) {
            countText.run();
        } else if (!secrets.isEmpty()) {
            stage.checks.fail(new Violation(
                    "secrecy", player + " was sent a text of " + secrets.get(0) + " that was hidden from it"));
        }
    }
}
