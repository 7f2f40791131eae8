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
    private final ArenaClient client;

    @Hot
    private final Motion motion;

    private final BiConsumer<ArenaClient, Motion> script;
    private final ReplicationSettings settings;
    private final CallLedger ledger;

    @Hot
    private final int[] fields = new int[ActorType.YAW + 1];

    private int ticks;

    /** {@code ticks} is the bot's starting point in its cycle of pings and emotes, so that bots do not all call at once. */
    ArenaBot(
            BotReactor.Port port,
            Function<Consumer<Player.Pong>, ArenaClient> clients,
            Motion motion,
            BiConsumer<ArenaClient, Motion> script,
            ReplicationSettings settings,
            Meter meter,
            int ticks,
            long connectDueNs) {
        super(port, meter, connectDueNs);
        this.motion = motion;
        this.script = script;
        this.settings = settings;
        this.ticks = ticks;
        ledger = new CallLedger(meter);
        client = clients.apply(pong -> ledger.onPong(pong, System.nanoTime()));
        client.endTick(System.nanoTime());
    }

    @Override
    BotClient client() {
        return client;
    }

    @Override
    void act(long dueNs) {
        motion.advance(1.0 / settings.tickHz());
        client.move(motion);
        motion.toFields(settings.metresPerUnit(), fields);
        log.add(fields, dueNs);
        script.accept(client, motion);
        if (++ticks % (SECONDS_BETWEEN_EMOTES * settings.tickHz()) == 0) {
            ledger.onEmote();
            client.emote();
        }
        if (ticks % settings.tickHz() == 0) {
            client.ping(ledger.nextPing(dueNs));
        }
    }

    /** Sends one last ping, whose answer says whether the server ran every earlier emote. */
    @Override
    void onRest(long dueNs) {
        client.ping(ledger.nextPing(dueNs));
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
