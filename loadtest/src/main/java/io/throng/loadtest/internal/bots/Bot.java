package io.throng.loadtest.internal.bots;

import io.throng.arena.Player;
import io.throng.client.Disconnect;
import io.throng.client.internal.link.ClientLink;
import io.throng.loadtest.internal.scenario.Motion;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** One player: it moves on every tick, pings once a second and emotes every ten. */
final class Bot implements Switchboard.Caller {
    private static final int SECONDS_BETWEEN_EMOTES = 10;

    final Puppet puppet;

    private final Switchboard.Line line;
    private final Motion motion;
    private final BiConsumer<Puppet, Motion> script;
    private final ReplicationSettings settings;
    private final Meter meter;
    private final CallLedger ledger;
    private final WriteLog log = new WriteLog();
    private final int[] lanes = new int[ActorType.YAW + 1];
    private final long connectDueNs;
    private int ticks;
    private long avatarId;
    private int moves;
    private long tallyStartNs;
    private long talliedNs;
    private double talliedKilobits;
    private boolean isResting;
    private boolean hasRested;
    private boolean isLeaving;
    private boolean isGone;

    /** {@code ticks} is where in its cycle of calls it starts. */
    Bot(
            Switchboard.Line line,
            Function<Consumer<Player.Pong>, Puppet> puppets,
            Motion motion,
            BiConsumer<Puppet, Motion> script,
            ReplicationSettings settings,
            Meter meter,
            int ticks,
            long connectDueNs) {
        this.line = line;
        this.motion = motion;
        this.script = script;
        this.settings = settings;
        this.meter = meter;
        this.ticks = ticks;
        this.connectDueNs = connectDueNs;
        tallyStartNs = connectDueNs;
        ledger = new CallLedger(meter);
        puppet = puppets.apply(pong -> ledger.onPong(pong, System.nanoTime()));
        puppet.endTick(System.nanoTime());
    }

    boolean isPlaying() {
        return avatarId != 0 && !isGone;
    }

    boolean isLeaving() {
        return isLeaving;
    }

    boolean isGone() {
        return isGone;
    }

    /** Whether it has come to rest with every call answered. */
    boolean isSettled() {
        return hasRested && ledger.isSettled();
    }

    /** Stops moving and calling, after a last ping that accounts for the emotes before it. */
    void rest() {
        isResting = true;
    }

    /** Leaves once its calls are answered. */
    void leave() {
        isResting = true;
        isLeaving = true;
    }

    @Override
    public void onDatagram(byte[] datagram, int length, long nowNs) {
        puppet.onDatagram(datagram, length, nowNs);
        if (avatarId == 0 && puppet.link().isJoined() && puppet.link().isOpen()) {
            avatarId = puppet.avatarId();
            meter.writeLogs.put(avatarId, log);
            meter.joinUs.recordValue((System.nanoTime() - connectDueNs) / 1000);
        }
        ClientLink link = puppet.link();
        if (link.moves() != moves && avatarId != 0 && link.isOpen() && !link.isReconnecting()) {
            moves = link.moves();
            meter.resumedNs.put(avatarId, System.nanoTime());
        }
    }

    @Override
    public long prefetch(boolean forDatagram) {
        return forDatagram
                ? puppet.link().prefetchReceive()
                : puppet.link().prefetch() + log.prefetch() + lanes[0] + (long) (motion.x() + motion.yaw());
    }

    @Override
    public boolean onTick(long dueNs, long nowNs) {
        if (isGone) {
            return false;
        }
        Disconnect drop = puppet.link().disconnect();
        if (drop != null) {
            meter.drops.add(drop);
        }
        if (drop != null || (isLeaving && isSettled())) {
            close(nowNs);
            return false;
        }
        if (avatarId != 0 && !hasRested) {
            act(dueNs);
        }
        puppet.endTick(nowNs);
        return true;
    }

    /** Adds the traffic since the last tally to the measurement, if one is under way. */
    void tally(long nowNs) {
        if (meter.isMeasuring) {
            meter.down.add(line.down);
            meter.up.add(line.up);
            meter.clientSeconds += (nowNs - tallyStartNs) / 1e9;
            talliedNs += nowNs - tallyStartNs;
            talliedKilobits += line.down.wireKilobits();
        }
        line.down.clear();
        line.up.clear();
        tallyStartNs = nowNs;
    }

    /** Over less than a second, a rate says more about one burst than about the client. */
    void reportRate() {
        if (talliedNs >= 1_000_000_000L) {
            meter.worstKbps = Math.max(meter.worstKbps, talliedKilobits / (talliedNs / 1e9));
        }
    }

    void close(long nowNs) {
        isGone = true;
        tally(nowNs);
        reportRate();
        ledger.close();
        meter.writeLogs.remove(avatarId);
        if (puppet instanceof FullPuppet full) {
            meter.counters.addAll(full.counters());
        }
        puppet.close();
        line.hangUp();
    }

    private void act(long dueNs) {
        if (isResting) {
            hasRested = true;
            puppet.ping(ledger.nextPing(dueNs));
            return;
        }
        motion.advance(1.0 / settings.tickHz());
        puppet.move(motion);
        motion.toLanes(settings.metresPerUnit(), lanes);
        log.add(lanes, dueNs);
        script.accept(puppet, motion);
        if (++ticks % (SECONDS_BETWEEN_EMOTES * settings.tickHz()) == 0) {
            ledger.onEmote();
            puppet.emote();
        }
        if (ticks % settings.tickHz() == 0) {
            puppet.ping(ledger.nextPing(dueNs));
        }
    }
}
