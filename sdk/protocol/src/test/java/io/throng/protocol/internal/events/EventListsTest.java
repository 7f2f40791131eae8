package io.throng.protocol.internal.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventListsTest implements EventReader.Listener {
    private final ActorCodecs codecs = new ActorCodecs(new WorldDescription(
            Profile.STANDARD.settings(),
            TransferSettings.DEFAULT,
            List.of(new ActorType(
                    "Walker",
                    Level.BACKGROUND,
                    false,
                    List.of(new PropertyDescription(
                            "movement", Shape.of(Shape.Kind.MOVEMENT, 0, 1), Level.BACKGROUND, false)),
                    List.of()))));
    private final EventWriter writer = new EventWriter();
    private final List<byte[]> events = new ArrayList<>();
    private final ByteSink sink =
            (bytes, offset, length) -> events.add(Arrays.copyOfRange(bytes, offset, offset + length));
    private final List<String> heard = new ArrayList<>();

    @Test
    void anEmptyListSendsNoEvent() {
        writer.beginCloses(sink, Level.FOREGROUND);
        writer.end();

        assertThat(events).isEmpty();
    }

    @Test
    void slotsMayComeInAnyOrderAndAnyDistanceApart() {
        writer.beginDestroys(sink);
        List.of(5, 6, 1_048_575, 0).forEach(writer::slot);
        writer.end();

        assertThat(read()).containsExactly("destroy 5", "destroy 6", "destroy 1048575", "destroy 0");
    }

    @Test
    void aLongListContinuesInAnotherEventWithTheSameHeader() {
        List<String> expected = new ArrayList<>();
        writer.beginOpens(sink, Level.MIDGROUND, new Origin().set(900, -900, 3, 4), 2000);
        for (int channel = 0; channel < 2000; channel++) {
            int[] row = {channel, -channel, 3, channel % 32};
            writer.open(channel, 1999 - channel, codecs.of(Level.MIDGROUND)[0], row);
            expected.add("open MIDGROUND " + channel + " " + (1999 - channel) + " " + Arrays.toString(row));
        }
        writer.end();

        assertThat(events).hasSizeGreaterThan(1);
        assertThat(read()).isEqualTo(expected);
    }

    @Test
    void theBackgroundHasNoChannelsToClose() {
        writer.beginCloses(sink, Level.BACKGROUND);
        writer.close(0);
        writer.end();

        assertThatThrownBy(this::read).isInstanceOf(MalformedException.class);
    }

    @Test
    void aSpawnOfAnUndescribedTypeIsMalformed() {
        writer.beginSpawns(sink);
        writer.spawn(0, 1, 1, codecs.of(Level.BACKGROUND)[0], new int[4]);
        writer.end();

        assertThatThrownBy(this::read).isInstanceOf(MalformedException.class);
    }

    private List<String> read() {
        var reader = new EventReader(codecs, this);
        for (byte[] event : events) {
            BitReader in = new BitReader().wrap(event);
            reader.read(in.readInt(8), in);
        }
        return heard;
    }

    @Override
    public int typeOf(int slot) {
        return 0;
    }

    @Override
    public void onOpen(Level level, int channel, int slot, int[] row) {
        heard.add("open " + level + " " + channel + " " + slot + " " + Arrays.toString(Arrays.copyOf(row, 4)));
    }

    @Override
    public void onDestroy(int slot) {
        heard.add("destroy " + slot);
    }

    @Override
    public void onSpawn(int slot, int generation, int type, int[] row) {}

    @Override
    public void onBlob(int foregroundChannel, int index, byte[] value) {}

    @Override
    public void onString(int slot, int index, byte[] value) {
        onBlob(slot, index, value);
    }

    @Override
    public void onArray(int foregroundChannel, int index, BitReader patch) {}

    @Override
    public void onClose(Level level, int channel) {}
}
