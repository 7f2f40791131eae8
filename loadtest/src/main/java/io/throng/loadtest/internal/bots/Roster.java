package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.SetupException;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.Replica;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.model.Level;
import io.throng.model.World;
import io.throng.replay.ReplayPort;
import io.throng.testkit.internal.compare.Holdings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bots of a {@link Swarm}: what can be asked of them, and what they can be told to do. The swarm's thread only. */
public final class Roster {
    /** A bot's replica, which only the swarm's thread may read, and the coarsest level that the bot decodes. */
    public record View(Replica replica, Level decoded) {}

    private final Meter meter;
    private final Script script;
    private final List<RunningBot> bots = new ArrayList<>();
    /** The calls of each bot that was ever started, by player id. */
    private final Map<String, CallBook> books = new LinkedHashMap<>();
    /** By bot number. */
    private final Map<Integer, Rogue> rogues = new HashMap<>();

    private boolean isResting;

    Roster(Meter meter, Script script) {
        this.meter = meter;
        this.script = script;
    }

    public Meter meter() {
        return meter;
    }

    public Set<Long> avatarsAt(int gateway) {
        return present()
                .filter(bot -> bot.isPlaying() && bot.client().gateway() == gateway)
                .map(bot -> bot.client().avatarId())
                .collect(Collectors.toSet());
    }

    /** The avatars of all the bots that are playing, which leaves out the rogues'. */
    public List<Long> avatars() {
        return present()
                .filter(RunningBot::isPlaying)
                .map(bot -> bot.client().avatarId())
                .toList();
    }

    /** Starts to watch each full or native bot that is playing. Only the swarm's thread may read the results. */
    public List<Continuity> watchContinuity(ToLongFunction<World> rising) {
        Stream<Continuity> java = present()
                .filter(bot -> bot.isPlaying() && bot.client().disconnect() == null)
                .flatMap(bot -> bot.full().stream())
                .map(full -> new JavaContinuity(full.runtime, rising, System::nanoTime));
        return Stream.concat(java, playingNatives().map(NativeClient::watchContinuity))
                .toList();
    }

    /** The player ids of the native bots that are playing. */
    public List<String> natives() {
        return playingNatives().map(client -> client.name).toList();
    }

    /** Asks a native bot for all that it holds. The answer is empty if the bot has gone. */
    public CompletableFuture<Optional<Holdings>> imageOf(String nativeBot) {
        return playingNatives()
                .filter(client -> client.name.equals(nativeBot))
                .findFirst()
                .map(NativeClient::image)
                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty()));
    }

    /** The link that was the first to hear of the newest tick, if any bot is present. */
    public Optional<ClientLink> firstWithNewestTick() {
        return present()
                .map(RunningBot::client)
                .filter(JavaClient.class::isInstance)
                .map(client -> ((JavaClient) client).link())
                .max(Comparator.comparingInt(ClientLink::newestTick).thenComparingLong(link -> -link.newestTickNs()));
    }

    public Script script() {
        return script;
    }

    public int rogues() {
        return rogues.size();
    }

    /** How many bots have joined and are not leaving. */
    public int playing() {
        return (int)
                present().filter(bot -> bot.isPlaying() && !bot.isLeaving()).count();
    }

    /** The replicas of the full bots that are playing, by their avatar's id. */
    public Map<Long, Replica> replicas() {
        Map<Long, Replica> replicas = new LinkedHashMap<>();
        for (RunningBot bot : bots) {
            if (bot.isPlaying() && !bot.isLeaving() && bot.client().disconnect() == null) {
                bot.full().ifPresent(full -> replicas.put(full.avatarId(), full.replica()));
            }
        }
        return replicas;
    }

    /** The replicas of all the playing bots that have one. */
    public List<View> views() {
        List<View> views = new ArrayList<>();
        present().filter(bot -> bot.isPlaying() && !bot.isLeaving()).forEach(bot -> {
            if (bot.client() instanceof MeasuredClient client && client.link().isOpen()) {
                views.add(new View(client.replica(), client.isFull ? Level.BACKGROUND : Level.FOREGROUND));
            }
        });
        return views;
    }

    /** By player id. The books go on changing, so only the swarm's thread may read them. */
    public Map<String, CallBook> books() {
        // Asking a client for its book brings the book up to date.
        bots.forEach(bot -> bot.client().calls());
        return books;
    }

    public ReplayPort firstFullPort() {
        return present()
                .filter(RunningBot::isPlaying)
                .map(bot -> bot.client())
                .filter(FullClient.class::isInstance)
                .map(client -> ((FullClient) client).avatar().replays)
                .findFirst()
                .orElseThrow(() ->
                        new SetupException("no full bot joined, so none can upload a recording; use fewer --bots"));
    }

    /** Brings the meter's traffic up to date. */
    public void tally() {
        long nowNs = System.nanoTime();
        present().forEach(bot -> bot.tally(nowNs));
    }

    public void startMeasuring() {
        tally();
        meter.start(System.nanoTime());
    }

    public void stopMeasuring() {
        tally();
        meter.stop(System.nanoTime());
        present().forEach(RunningBot::reportRate);
    }

    public void rest() {
        isResting = true;
        present().forEach(RunningBot::rest);
        rogues.values().forEach(Rogue::close);
    }

    public boolean isSettled() {
        return present().allMatch(bot -> bot.isSettled() && !bot.isLeaving());
    }

    /** What all the bots that were ever started have counted so far. */
    public Map<String, Long> counters() {
        var sum = new Counters();
        sum.addAll(meter.counters);
        // Such a client's counts reach the meter only when it closes.
        present().forEach(bot -> {
            if (bot.client() instanceof MeasuredClient measured) {
                sum.addAll(measured.runtime.counters());
            }
        });
        return sum.snapshot();
    }

    /** Disconnects every bot. */
    public void dismiss() {
        meter.neverJoined = (int) present().filter(bot -> !bot.isPlaying()).count();
        present().toList().forEach(bot -> bot.close(System.nanoTime()));
    }

    boolean isResting() {
        return isResting;
    }

    void add(String playerId, RunningBot bot) {
        bots.add(bot);
        books.put(playerId, bot.client().calls());
    }

    void putRogue(int number, Rogue rogue) {
        rogues.put(number, rogue);
    }

    /** The numbers of the rogues that have been disconnected. */
    List<Integer> goneRogues() {
        return rogues.isEmpty()
                ? List.of()
                : rogues.keySet().stream()
                        .filter(number -> requireNonNull(rogues.get(number)).isGone())
                        .toList();
    }

    void forgetGone() {
        bots.removeIf(RunningBot::isGone);
    }

    Stream<RunningBot> present() {
        return bots.stream().filter(bot -> !bot.isGone());
    }

    private Stream<NativeClient> playingNatives() {
        return present()
                .filter(bot ->
                        bot.isPlaying() && !bot.isLeaving() && bot.client().disconnect() == null)
                .flatMap(bot -> bot.nativeClient().stream());
    }
}
