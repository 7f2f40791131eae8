package io.throng.engine.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.UplinkWriter;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.types.ActorValues;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counts allocated bytes, which do not depend on the machine's speed. The run is too short for the JIT to remove an allocation. */
class SteadyStateTest implements GameMode {
    private static final int PLAYERS = 20;
    private static final int CRATES = 100;
    private static final long GATEWAY_ID = 1L << 40;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final List<Crate> crates = new ArrayList<>();
    private final Engine engine =
            new Engine(this, LevelText.NONE, new EngineSettings(TinyWorld.SETTINGS), 1, Runnable::run, 0);
    private final GameWorld world = engine.world();
    private final UplinkWriter input = new UplinkWriter();
    private long nowNs;
    private final Backlog uplink = new Backlog(GATEWAY_ID, (buffer, offset, length) -> {
        engine.inbox().offerMessage(buffer, offset, length, nowNs);
        return true;
    });
    private long bytesSent;

    static final class Walker extends MorpheusActor {
        final Movement movement = movement().clientAuthority().rewindable();
    }

    @Override
    public void declare(ActorTypes types) {
        types.add(Crate.class, Crate::new).player(Walker.class, Walker::new);
    }

    @Override
    public void start(ServerWorld server) {
        while (crates.size() < CRATES) {
            crates.add(server.spawn(Crate.class));
        }
    }

    @Override
    public void tick(ServerWorld server, double seconds) {
        for (int i = 0; i < CRATES; i++) {
            crates.get(i).movement.moveTo(server.tick() * seconds, i, 0);
            crates.get(i).coins.set(server.tick());
        }
    }

    @Test
    void ticksInWhichClientsAndTheGameMoveActorsAllocateNothing() {
        engine.inbox().offerGateway(GATEWAY_ID, (buffer, offset, length) -> (bytesSent += length) > 0, 0);
        input.attach(0, 0);
        for (int id = 1; id <= PLAYERS; id++) {
            input.connect(id, new Ticket(id, WorldLimits.DEFAULT.name(), "p" + id, "", Attempt.ONLY));
        }
        for (int tick = 0; tick < 60; tick++) {
            bytesAllocatedByATick();
        }
        bytesSent = 0;

        int ticksThatAllocate = 0;
        for (int tick = 0; tick < 60; tick++) {
            ticksThatAllocate += bytesAllocatedByATick() > 0 ? 1 : 0;
        }

        assertThat(world.actors(Walker.class)).hasSize(PLAYERS).allMatch(walker -> walker.movement.x() > 1);
        assertThat(bytesSent).isGreaterThan(60L * (PLAYERS + CRATES) * Long.BYTES);
        // The JVM itself allocates on a thread now and then, as it resolves a method's constants for the compiler.
        assertThat(ticksThatAllocate).isLessThan(10);
    }

    private long bytesAllocatedByATick() {
        nowNs += TinyWorld.SETTINGS.tickNs();
        world.actors(Walker.class).forEach(this::writeMove);
        uplink.add(1, input, ChunkKind.LAST);
        input.clear();
        engine.inbox().offerTicks(nowNs);

        long before = threads.getCurrentThreadAllocatedBytes();
        engine.poll();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private void writeMove(Walker walker) {
        ServerActor actor = world.parts.actors.findLive(walker.id());
        var values = new ActorValues(actor.values.type);
        values.fields[0] = 10 * world.tick();
        var out = new BitWriter();
        Messages.writeWrite(out, walker.id(), world.tick(), 0, values, property -> true);
        new MoveTime(MoveTime.stampOf(nowNs), MoveTime.NOT_CHOSEN, Double.NaN).write(out);
        input.input(actor.authority.id(), out.array(), 0, out.byteLength());
    }
}
