package io.throng.loadtest.internal.bots;

import io.throng.base.internal.memory.Hot;
import io.throng.client.Disconnect;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One bot, from connecting until it leaves, and its traffic counts. A subclass decides how the bot plays. */
abstract class RunningBot implements BotReactor.Handler {
    final Meter meter;

    @Hot
    final WriteLog log = new WriteLog();

    private final BotReactor.Port port;
    private final long connectDueNs;
    private long avatarId;
    private int moves;
    private long tallyStartNs;
    private long talliedNs;
    private double talliedKilobits;
    private boolean isResting;
    private boolean hasRested;
    private boolean isLeaving;
    private boolean isGone;

    RunningBot(BotReactor.Port port, Meter meter, long connectDueNs) {
        this.port = port;
        this.meter = meter;
        this.connectDueNs = connectDueNs;
        tallyStartNs = connectDueNs;
    }

    abstract BotClient client();

    /** One tick of play. */
    abstract void act(long dueNs);

    /** Runs once, on the first tick after the bot has stopped playing. */
    void onRest(long dueNs) {}

    /** Its client, if it is a full bot. */
    final Optional<MeasuredClient> full() {
        return client() instanceof MeasuredClient measured && measured.isFull
                ? Optional.of(measured)
                : Optional.empty();
    }

    final Optional<NativeClient> nativeClient() {
        return client() instanceof NativeClient found ? Optional.of(found) : Optional.empty();
    }

    /** Tells the other bots that this bot's {@link WriteLog} has the moves of the actor {@code id}. */
    final void setAvatar(long id) {
        if (id != avatarId) {
            meter.writeLogs.remove(avatarId);
            avatarId = id;
            meter.writeLogs.put(id, log);
        }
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

    /** Whether the bot has stopped playing, and all its calls have been answered. */
    boolean isSettled() {
        return hasRested;
    }

    /** Stops moving and calling. */
    void rest() {
        isResting = true;
        client().rest();
    }

    /** Leaves once its calls are answered. */
    void leave() {
        isResting = true;
        isLeaving = true;
    }

    @Override
    public void onDatagram(byte[] datagram, int length, long nowNs) {
        client().onDatagram(datagram, length, nowNs);
        BotClient client = client();
        if (avatarId == 0 && client.isJoined() && client.disconnect() == null) {
            setAvatar(client.avatarId());
            meter.joinUs.recordValue((System.nanoTime() - connectDueNs) / 1000);
        }
        if (client.moves() != moves && avatarId != 0 && client.disconnect() == null && !client.isReconnecting()) {
            moves = client.moves();
            meter.resumedNs.put(avatarId, System.nanoTime());
        }
    }

    @Override
    public boolean onTick(long dueNs, long nowNs) {
        if (isGone) {
            return false;
        }
        Disconnect drop = client().disconnect();
        if (drop != null) {
            meter.drops.add(drop);
        }
        if (drop != null || (isLeaving && isSettled())) {
            close(nowNs);
            return false;
        }
        if (avatarId != 0 && !isResting) {
            act(dueNs);
        } else if (avatarId != 0 && !hasRested) {
            hasRested = true;
            onRest(dueNs);
        }
        return true;
    }

    @Override
    public void afterTicks(long nowNs) {
        client().endTick(nowNs);
    }

    @Override
    public final @Nullable Object connection() {
        return client() instanceof JavaClient java ? java.link() : null;
    }

    @Override
    public final boolean maySend(long nowNs) {
        return client().maySend(nowNs);
    }

    @Override
    public final long prefetch(boolean isSending) {
        return log.prefetch()
                + (isSending
                                && client() instanceof JavaClient java
                                && java.link().isOpen()
                        ? java.link().packets().prefetch()
                        : 0);
    }

    /** Adds the traffic since the last tally to the measurement, if one is under way. */
    void tally(long nowNs) {
        // The parts of the traffic must cover the same time as its total.
        full().ifPresent(full -> full.tally(nowNs));
        if (client() instanceof NativeClient process) {
            double cpuSeconds = process.tallyCpuSeconds();
            meter.nativeCpuSeconds += meter.isMeasuring ? cpuSeconds : 0;
            meter.nativeSeconds += meter.isMeasuring ? (nowNs - tallyStartNs) / 1e9 : 0;
        }
        if (meter.isMeasuring) {
            meter.down.add(port.down);
            meter.up.add(port.up);
            meter.clientSeconds += (nowNs - tallyStartNs) / 1e9;
            talliedNs += nowNs - tallyStartNs;
            talliedKilobits += port.down.wireKilobits();
        }
        port.down.clear();
        port.up.clear();
        tallyStartNs = nowNs;
    }

    /** Updates the worst client's bandwidth. A bot measured for under a second is left out, since one burst would dominate. */
    void reportRate() {
        if (talliedNs >= 1_000_000_000L) {
            meter.worstKbps = Math.max(meter.worstKbps, talliedKilobits / (talliedNs / 1e9));
        }
    }

    void close(long nowNs) {
        isGone = true;
        tally(nowNs);
        reportRate();

        meter.writeLogs.remove(avatarId);
        if (client() instanceof MeasuredClient measured) {
            meter.counters.addAll(measured.runtime.counters());
        }
        client().close();
        port.close();
    }
}
