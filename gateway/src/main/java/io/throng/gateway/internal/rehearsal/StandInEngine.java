package io.throng.gateway.internal.rehearsal;

import io.throng.base.internal.bits.BitReader;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.link.internal.terms.Line;
import io.throng.model.Level;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Shape;
import java.util.ArrayDeque;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/** Publishes a crowd that drifts about, and gives each client one of its actors. */
final class StandInEngine implements Outlet, UplinkReader.Listener {
    static final ReplicationSettings SETTINGS = Profile.STANDARD.settings();

    private static final int ACTORS = 10_000;
    private static final int HALF_WIDTH = 20_000;
    private static final byte[] NOISE = new byte[12];
    private static final List<ActorType> TYPES = List.of(
            new ActorType(
                    "Crowd",
                    Level.BACKGROUND,
                    false,
                    List.of(
                            new PropertyDescription(
                                    "movement", Shape.of(Shape.Kind.MOVEMENT, 0, 1), Level.BACKGROUND, false),
                            new PropertyDescription("far", Shape.of(Shape.Kind.BOOLEAN), Level.BACKGROUND, false),
                            new PropertyDescription("near", Shape.of(Shape.Kind.BOOLEAN), Level.MIDGROUND, false),
                            new PropertyDescription(
                                    "name", Shape.of(Shape.Kind.STRING, 0, 16), Level.FOREGROUND, false)),
                    List.of()),
            new ActorType(
                    "Everywhere",
                    Level.FOREGROUND,
                    false,
                    List.of(new PropertyDescription("value", Shape.of(Shape.Kind.BOOLEAN), Level.FOREGROUND, false)),
                    List.of()));

    private final RandomGenerator random;
    private final ActorValues[] actors = new ActorValues[ACTORS];
    /** By slot, the actor's present fields followed by its fields as last sent, which is the layout that the writer takes. */
    private final int[][] rows = new int[ACTORS][];

    private final int[] generations = new int[ACTORS];
    private final int[][] velocities = new int[ACTORS][2];
    private final ArrayDeque<Integer> waiting = new ArrayDeque<>();
    private final DownlinkWriter out = new DownlinkWriter();
    private final UplinkReader reader = new UplinkReader();
    private final Chunk chunk = new Chunk();
    private int epoch;
    private int tick;
    private int connections;
    private int lastSession;
    private int emptySlot = -1;

    StandInEngine(RandomGenerator random) {
        this.random = random;
    }

    void tick(Line.Handler gateway) {
        out.clear();
        if (tick == 0) {
            out.world(
                    1,
                    WorldLimits.DEFAULT.name(),
                    new WorldDescription(SETTINGS, TransferSettings.DEFAULT, TYPES).encode());
        }
        out.tick(++tick);
        Integer joiner = tick == 1 ? null : waiting.poll();
        if (tick == 1) {
            IntStream.range(0, ACTORS).forEach(slot -> spawn(slot, 0));
        } else if (emptySlot >= 0) {
            spawn(emptySlot, joiner == null ? 0 : connections + 1);
        }
        move();
        out.call(new Call(Audience.FOREGROUND, random.nextInt(ACTORS), 1, true, NOISE));
        emptySlot = 1 + random.nextInt(ACTORS - 1);
        out.destroy(emptySlot);
        if (joiner != null) {
            lastSession = joiner;
            out.admitted(joiner, ++connections);
        }
        out.call(new Call(Audience.SESSION, lastSession, 2, true, NOISE));
        Outlet toGateway = (buffer, offset, length) -> {
            gateway.onMessage(buffer, offset, length);
            return true;
        };
        new Backlog(1, toGateway).add(epoch, out, ChunkKind.LAST);
    }

    @Override
    public boolean offer(DirectBuffer buffer, int offset, int length) {
        if (chunk.wrap(buffer, offset, length)) {
            epoch = chunk.epoch();
            reader.read(chunk.payload(), this);
        }
        return true;
    }

    @Override
    public void onConnect(int sessionId, Ticket ticket) {
        waiting.add(sessionId);
    }

    @Override
    public void onAttach(long worldId, int lastTick) {}

    @Override
    public void onDisconnect(int sessionId) {}

    @Override
    public void onInput(int connectionId, BitReader payload) {}

    private void spawn(int slot, int authority) {
        int type = slot == 0 ? 1 : 0;
        actors[slot] = new ActorValues(TYPES.get(type));
        if (type == 0) {
            actors[slot].fields[0] = random.nextInt(-HALF_WIDTH, HALF_WIDTH);
            actors[slot].fields[1] = random.nextInt(-HALF_WIDTH, HALF_WIDTH);
            actors[slot].blobs[0] = NOISE;
        }
        int[] fields = actors[slot].fields;
        rows[slot] = new int[2 * fields.length];
        System.arraycopy(fields, 0, rows[slot], fields.length, fields.length);
        out.spawn(ActorId.of(slot, ++generations[slot]), type, authority, authority, false, actors[slot]);
    }

    private void move() {
        for (int slot = 1; slot < ACTORS; slot++) {
            int[] fields = actors[slot].fields;
            int height = fields[2];
            if ((slot + tick) % 64 == 0) {
                velocities[slot][0] = random.nextInt(-15, 16);
                velocities[slot][1] = random.nextInt(-15, 16);
                fields[2] = random.nextInt(4) == 0 ? random.nextInt(100) : 0;
                fields[ActorType.YAW] = random.nextInt(1 << Shape.ANGLE_BITS);
            }
            fields[0] += velocities[slot][0];
            fields[1] += velocities[slot][1];
            out.step(slot, velocities[slot][0], velocities[slot][1], fields[2] - height, fields[ActorType.YAW]);
        }
        out.endSteps();
        for (int slot = 1 + tick % 64; slot < ACTORS; slot += 64) {
            int[] fields = actors[slot].fields;
            fields[ActorType.YAW + 1 + slot % 2] = random.nextInt(16) / 15;
            System.arraycopy(fields, 0, rows[slot], 0, fields.length);
            System.arraycopy(fields, 0, rows[slot], fields.length, ActorType.YAW + 1);
            out.update(slot, rows[slot], 0, fields.length);
        }
        out.endUpdates();
    }
}
