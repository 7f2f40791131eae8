package io.throng.simulator.internal.faults;

import io.throng.protocol.internal.seal.Datagrams;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.testkit.internal.sim.Interference;
import java.util.List;

/** Periods in which bits flip on a client's path, undetected by UDP's checksum. */
public final class Corruption {
    private static final double SHARE = 0.15;

    private final Stage stage;

    public Corruption(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(Move.on(
                "corruption", 0.4, () -> stage.anyPlayer(player -> player.interferences.isEmpty()), this::start));
    }

    private void start(Player player) {
        Interference noise = (datagram, isToClient) -> {
            if (stage.random.nextDouble() < SHARE) {
                damage(player, datagram);
            }
            return true;
        };
        player.interferences.add(noise);
        stage.agenda.remedyAfter(stage.random.nextInt(100, 3000), () -> player.interferences.remove(noise));
    }

    private void damage(Player player, byte[] datagram) {

        player.hasDamagedHandshake |= datagram[0] != Datagrams.SEALED;
        for (int flips = stage.random.nextInt(1, 4); flips > 0; flips--) {
            // Favour the short header, which is the only part that is read before the tag is checked.
            int at = stage.random.nextInt(stage.random.nextBoolean() ? Math.min(8, datagram.length) : datagram.length);
            datagram[at] ^= (byte) (1 << stage.random.nextInt(8));
        }
    }
}
