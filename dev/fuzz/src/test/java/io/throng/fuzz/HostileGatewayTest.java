package io.throng.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.arrays.Patches;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.BlockCodec;
import io.throng.protocol.internal.state.Origin;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import io.throng.protocol.internal.state.StateBunches;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Inputs for {@link ClientTarget}, written out so that they follow the protocol as it changes. */
class HostileGatewayTest {
    private static final int MODEST_BYTES = 512 * 1024;
    private static final Frame END = Frame.of(ClientTarget.Action.RELIABLE, new byte[] {Events.END, 1});

    private final ClientTarget joined = ClientTarget.joined();
    private final ClientTarget.Player player = joined.start(new Zoo());
    private final WorldDescription world = player.client.replica().description();

    @Test
    void theLastPageCostsNoMoreThanTheFirst() {
        Frame page = frame(ClientTarget.Action.UNRELIABLE, out -> {
            out.writeInt(StateBunches.kind(Level.BACKGROUND), 8);
            out.writeInt(100, 32);
            var codec = new PageCodec(new ActorCodecs(world));
            PageHeader.writeAddress(out, ActorId.MAX_SLOTS / PageVersion.SLOTS - 1, 0);
            PageHeader.writeBaselines(out, 100, PageVersion.NO_TICK, PageVersion.NO_TICK, Codebooks.NONE);
            codec.write(out, codec.newVersion(), codec.none(), codec.none(), null);
        });

        acceptsCheaply(page);
    }

    @Test
    void theLastSlotCostsNoMoreThanTheFirst() {
        acceptsCheaply(spawn(ActorId.MAX_SLOTS - 1, "Animal"), END);

        assertThat(player.client.world().actors(Zoo.Animal.class))
                .last()
                .extracting(animal -> ActorId.slot(animal.id()))
                .isEqualTo(ActorId.MAX_SLOTS - 1);
    }

    @Test
    void aServerRpcsHandlerNeverRunsOnAClient() {
        long animal = ActorId.of(100, 1);
        byte[] call = Messages.call(animal, world.types().get(indexOf("Animal")).rpc("feed"), new byte[16], null);
        Frame message = Frame.of(
                ClientTarget.Action.RELIABLE,
                Messages.unnumbered(Events.MESSAGE, Messages.unnumbered(Messages.UNNUMBERED_CALL, call)));

        player.perform(List.of(spawn(100, "Animal"), message, END));

        assertThat(player.client.disconnect().orElseThrow().detail()).contains("sent a Server RPC");
    }

    @Test
    void theLastChannelCostsNoMoreThanTheFirst() {
        acceptsCheaply(spawn(100, "Animal"), open(BlockCodec.MAX_BLOCKS * BlockCodec.CHANNELS - 1, 100, "Animal"), END);
    }

    @Test
    void elementsThatTakeNoBitsTakeNoMemoryEach() {
        var patches = new Patches(array(Shape.of(Shape.Kind.RECORD)));
        var whole = new BitWriter();
        whole.writeVarint(Shape.MAX_ELEMENTS);
        var elements = new Elements();

        patches.readWhole(new BitReader().wrap(whole.toBytes()), elements);

        assertThat(elements.asList().stream().distinct().count()).isOne();
    }

    @Test
    void patchesCannotGrowAnArrayPastItsLimitInBytes() {
        var patches = new Patches(array(Shape.of(Shape.Kind.BYTES, 0, 60_000)));
        var sent = new Elements();
        sent.insert(0, Collections.nCopies(4, new byte[60_000]));
        var held = new Elements();
        patches.apply(new BitReader().wrap(patches.encode(sent, null)), held);
        Elements earlier = sent.copy();
        sent.insert(0, List.of(new byte[60_000]));

        for (byte[] patch : List.of(patches.encode(sent, earlier), patches.encode(sent, null))) {
            assertThatThrownBy(() -> patches.apply(new BitReader().wrap(patch), held))
                    .isInstanceOf(MalformedException.class);
        }
    }

    @Test
    void aBrokenManifestEndsTheConnectionAndThrowsNothingAtTheGame() {
        Frame entries = frame(ClientTarget.Action.RELIABLE, out -> {
            out.writeInt(Events.ARRAY, 8);
            out.writeVarint(60);
            out.writeVarint(0);
            out.writeBit(true);
            out.writeVarint(1);
            out.writeBlob(new byte[] {99});
        });

        player.perform(List.of(spawn(100, Manifest.TYPE_NAME), open(60, 100, Manifest.TYPE_NAME), entries, END));
        player.finish();

        assertThat(player.client.disconnect().orElseThrow().detail()).contains("passes the end");
    }

    @Test
    void anArgumentCannotBeAnArray() {
        Shape shape = array(Shape.of(Shape.Kind.ACTOR));
        var rpc = new RpcDescription("odd", RpcDescription.Kind.CLIENT, shape, RpcDescription.Callers.NO_CLIENT, false);
        var type = new ActorType("Animal", Level.BACKGROUND, false, List.of(), List.of(rpc));
        byte[] description = new WorldDescription(world.settings(), world.transfers(), List.of(type)).encode();

        assertThatThrownBy(() -> WorldDescription.decode(new BitReader().wrap(description)))
                .isInstanceOf(MalformedException.class);
    }

    private void acceptsCheaply(Frame... frames) {
        new Oracle(joined, MODEST_BYTES, 0).verify(Frame.join(List.of(frames)));
        player.perform(List.of(frames));
        assertThat(player.client.disconnect()).isEmpty();
    }

    private Frame spawn(int slot, String type) {
        return frame(ClientTarget.Action.RELIABLE, out -> {
            out.writeInt(Events.SPAWNS, 8);
            out.writeBit(true);
            out.writeSigned(slot, 0);
            out.writeGolomb(1, 1);
            out.writeGolomb(indexOf(type), 0);
            codec(Level.BACKGROUND, type).writeAbsolute(out, new int[ActorType.MAX_FIELDS], 0);
            out.writeBit(false);
        });
    }

    private Frame open(int channel, int slot, String type) {
        return frame(ClientTarget.Action.RELIABLE, out -> {
            var origin = new Origin();
            out.writeInt(Events.OPENS, 8);
            Levels.write(out, Level.FOREGROUND);
            out.writeInt(20, 5);
            origin.write(out);
            out.writeBit(true);
            out.writeSigned(channel, 2);
            out.writeInt(slot, 20);
            codec(Level.FOREGROUND, type).writeAbsolute(out, new int[ActorType.MAX_FIELDS], 0, origin);
            out.writeBit(false);
        });
    }

    private ActorCodec codec(Level level, String type) {
        return new ActorCodecs(world).of(level)[indexOf(type)];
    }

    private int indexOf(String type) {
        return world.types().stream().map(ActorType::name).toList().indexOf(type);
    }

    private static Shape array(Shape element) {
        return new Shape(Shape.Kind.ARRAY, 0, Shape.MAX_ELEMENTS, 0, List.of(), List.of(element));
    }

    private static Frame frame(ClientTarget.Action action, Consumer<BitWriter> writer) {
        var out = new BitWriter();
        writer.accept(out);
        return Frame.of(action, out.toBytes());
    }
}
