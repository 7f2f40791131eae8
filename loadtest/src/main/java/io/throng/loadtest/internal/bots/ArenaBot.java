package io.throng.loadtest.internal.bots;

import io.throng.arena.Player;
import io.throng.base.internal.memory.Hot;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A player of the arena: it moves on every tick, pings once a second and emotes every ten. */
final class ArenaBot extends RunningBot {
    private static final int SECONDS_BETWEEN_EMOTES = 10;

    @Hot
    private final Puppet puppet;

    @Hot
    private final Motion motion;

    private final BiConsumer<Puppet, Motion> script;
    private final ReplicationSettings settings;
    private final CallLedger ledger;

    @Hot
    private final int[] fields = new int[ActorType.YAW + 1];

    private int ticks;

    /** {@code ticks} is where in its cycle of calls it starts. */
    ArenaBot(
            Switchboard.Line line,
            Function<Consumer<Player.Pong>, Puppet> puppets,
            Motion motion,
            BiConsumer<Puppet, Motion> script,
            ReplicationSettings settings,
            Meter meter,
            int ticks,
            long connectDueNs) {
        super(line, meter, connectDueNs);
        this.motion = motion;
        this.script = script;
        this.settings = settings;
        this.ticks = ticks;
        ledger = new CallLedger(meter);
        puppet = puppets.apply(pong -> ledger.onPong(pong, System.nanoTime()));
        puppet.endTick(System.nanoTime());
    }

    @Override
    BotClient client() {
        return puppet;
    }

    @Override
    void act(long dueNs) {
        motion.advance(1.0 / settings.tickHz());
        puppet.move(motion);
        motion.toFields(settings.metresPerUnit(), fields);
        log.add(fields, dueNs);
        script.accept(puppet, motion);
        if (++ticks % (SECONDS_BETWEEN_EMOTES * settings.tickHz()) == 0) {
            ledger.onEmote();
            puppet.emote();
        }
        if (ticks % settings.tickHz() == 0) {
            puppet.ping(ledger.nextPing(dueNs));
        }
    }

    /** A last ping accounts for the emotes before it. */
    @Override
    void onRest(long dueNs) {
        puppet.ping(ledger.nextPing(dueNs));
    }

    @Override
    boolean isSettled() {
        return super.isSettled() && ledger.isSettled();
    }

    @Override
    void close(long nowNs) {
        ledger.close();
        super.close(nowNs);
    }
}
