package io.throng.client.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.Baselines;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Channel 0 of the foreground opens on tick 10. In the frame of each tick, its actor's x is that tick squared. */
class BlockDecoderTest {
    private static final int NONE = BlockCodec.NONE;

    private final ActorCodec codec = Walkers.CODECS.of(Level.FOREGROUND)[0];
    private final BlockDecoder decoder = new BlockDecoder(Walkers.CODECS, Level.FOREGROUND, new ReplicaStats());
    private final ReplicaActor walker = open(1, 10);

    @Test
    void aLostFrameIsNotNeededByTheNext() {
        absolute(11);
        absolute(12);

        assertThat(delta(14, 12, 11)).isTrue();
        assertThat(x(walker)).isEqualTo(14 * 14);
    }

    @Test
    void aFrameWhoseBaselineWasLostIsNotAcknowledged() {
        absolute(11);

        assertThat(delta(13, 12, 11)).isFalse();
        assertThat(x(walker)).isEqualTo(11 * 11);
    }

    @Test
    void aLateFrameIsNotShownButServesAsABaseline() {
        absolute(12);

        assertThat(absolute(11)).isTrue();
        assertThat(x(walker)).isEqualTo(12 * 12);

        delta(13, 12, 11);
        assertThat(x(walker)).isEqualTo(13 * 13);
    }

    @Test
    void onlyTheNewest32FramesAreBaselines() {
        IntStream.rangeClosed(11, 50).forEach(this::absolute);

        assertThat(absolute(18)).isFalse();
        assertThat(delta(51, 19, 18)).isFalse();
        assertThat(delta(51, 20, 19)).isTrue();
        assertThat(x(walker)).isEqualTo(51 * 51);
    }

    @Test
    void aClearBitRepeatsTheRowOfTheOnlyBaseline() {
        absolute(11);
        absolute(12);
        BitWriter out = header(13, 11, NONE, 0);
        out.writeBit(false);

        assertThat(read(13, out)).isTrue();
        assertThat(x(walker)).isEqualTo(11 * 11);
    }

    @Test
    void aClosedChannelIsDecodedButNotShown() {
        absolute(11);
        decoder.get(0).isOpen = false;

        assertThat(absolute(12)).isTrue();
        assertThat(x(walker)).isEqualTo(11 * 11);
        assertThatThrownBy(() -> decoder.get(0)).isInstanceOf(MalformedException.class);
    }

    @Test
    void anActorThatTakesOverAChannelGetsNothingOfTheOldActors() {
        absolute(11);
        absolute(12);
        ReplicaActor successor = open(2, 14);

        assertThat(absolute(13)).isFalse();
        assertThat(x(successor)).isZero();

        BitWriter out = header(15, 12, 11, 0);
        codec.writeAbsolute(out, row(15), 0);
        read(15, out);
        assertThat(x(successor)).isEqualTo(15 * 15);
        assertThat(x(walker)).isEqualTo(12 * 12);
    }

    @Test
    void aFrameThatOvertakesItsChannelsOpeningIsNotAcknowledged() {
        assertThat(read(11, header(11, NONE, NONE, 0b10))).isFalse();
    }

    private ReplicaActor open(int slot, int tick) {
        ReplicaActor actor = Walkers.inSlot(slot);
        actor.foreground = decoder.open(0, actor, tick, row(0));
        return actor;
    }

    private boolean absolute(int tick) {
        BitWriter out = header(tick, NONE, NONE, 1);
        codec.writeAbsolute(out, row(tick), 0);
        return read(tick, out);
    }

    private boolean delta(int tick, int newer, int older) {
        BitWriter out = header(tick, newer, older, 0);
        codec.writeDelta(out, row(tick), 0, new Baselines().set(tick, newer, row(newer), older, row(older)), null);
        return read(tick, out);
    }

    private boolean read(int tick, BitWriter block) {
        block.writeBit(false);
        return decoder.read(tick, new BitReader().wrap(block.toBytes()));
    }

    private static BitWriter header(int tick, int newer, int older, long toggledChannels) {
        var out = new BitWriter();
        out.writeBit(true);
        BlockCodec.writeHeader(out, 0, tick, newer, older, Codebooks.NONE, toggledChannels);
        return out;
    }

    private static int[] row(int tick) {
        return new int[] {tick * tick, 0, 0, 0, 0};
    }

    private static int x(ReplicaActor actor) {
        return actor.values().fields[0];
    }
}
