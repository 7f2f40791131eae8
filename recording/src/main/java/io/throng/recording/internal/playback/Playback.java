package io.throng.recording.internal.playback;

import static java.util.Objects.requireNonNullElse;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.Audience;
import io.throng.model.internal.types.WorldDescription;
import io.throng.recording.internal.files.Playhead;
import io.throng.recording.internal.files.Playhead.Place;
import io.throng.recording.internal.files.Span;
import io.throng.recording.internal.files.Timeline;
import io.throng.recording.internal.world.Multicast;
import io.throng.recording.internal.world.WorldCopy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording to gateways, as an engine would run a world. Its own ticks always go forward at the tick rate, whatever it shows.
 * One thread.
 */
final class Playback {
    /** The world that playback's own tokens name. It is not the recorded world's name, or they would let spectators into the live game. */
    static final String WORLD_NAME = "playback";

    /** How many actors' changes a seek decodes in one tick, so that the gateways keep hearing from playback meanwhile. */
    private static final int SEEK_ROWS_PER_TICK = 1_600_000;

    private static final int NOTICES_PER_SECOND = 4;

    private final Timeline timeline;
    private final Playhead playhead;
    private final double delaySeconds;
    private final Spectators spectators;
    private final List<GatewayLink> links = new ArrayList<>();
    private final DownlinkWriter changes = new DownlinkWriter();
    private final List<Multicast> calls = new ArrayList<>();
    private final List<CompletableFuture<PlaybackReading>> cued = new ArrayList<>();
    private Screen screen;
    private boolean isNewScreen;
    private int tick;
    private boolean isPaused;
    private double speed = 1;
    private @Nullable Place sought;

    /** The part of a tick by which the shown poses are behind the playhead. It is 0 at whole speeds. */
    private double behind;

    /** How many recorded ticks the playhead last moved by at once. */
    private int stride = 1;

    /** While the screen is blank between two worlds, the ticks that it has been so. */
    private int blankTicks;

    private WorldCopy checked;
    private boolean startsAtEnd;
    private volatile PlaybackReading reading;

    /** @param delay if it is not zero, playback starts at the newest tick instead of the first */
    Playback(Timeline timeline, Playhead playhead, Duration delay, boolean startsPaused, Counters counters) {
        this.timeline = timeline;
        this.playhead = playhead;
        delaySeconds = delay.toMillis() / 1000.0;
        isPaused = startsPaused;
        startsAtEnd = !delay.isZero();
        // The first snapshot's types and tick are those of the place where playback will start.
        playhead.approach(playhead.placeAt(startsAtEnd ? timeline.seconds() : 0));
        checked = playhead.world();
        checked.calls.clear();
        spectators = new Spectators(counters);
        screen = newScreen(checked);
        tick = checked.tick;
        reading = read();
    }

    GatewayLink addGateway(long gatewayId, Outlet outlet) {
        var link = new GatewayLink(gatewayId, outlet, spectators);
        links.add(link);
        return link;
    }

    long tickNs() {
        return screen.shown().description.settings().tickNs();
    }

    /** Any thread. */
    PlaybackReading reading() {
        return reading;
    }

    /** {@code done} completes once the gateways have been sent the outcome, or fails with a {@link SetupException}. */
    void onCue(Cue cue, CompletableFuture<PlaybackReading> done) {
        if (cue.tick() != null) {
            Optional<Place> place = playhead.placeOf(cue.tick());
            if (place.isEmpty()) {
                List<Span> spans = timeline.spans();
                String range = spans.isEmpty()
                        ? "its parts have been removed"
                        : "it starts at " + spans.get(0).firstTick + " and ends at "
                                + spans.get(spans.size() - 1).lastTick() + ", and may have gaps";
                done.completeExceptionally(
                        new SetupException("the recording has no tick " + cue.tick() + "; " + range));
                return;
            }
            sought = place.get();
        } else if (cue.seconds() != null) {
            sought = playhead.placeAt(cue.seconds());
        }
        isPaused = requireNonNullElse(cue.paused(), isPaused);
        speed = requireNonNullElse(cue.speed(), speed);
        behind = 0;
        cued.add(done);
    }

    /** The recording does not play while no gateway is there to show it. */
    void tick() {
        if (links.stream().noneMatch(GatewayLink::isAttached)) {
            return;
        }
        if (startsAtEnd && sought == null) {
            // The event has gone on while the gateways warmed up.
            sought = playhead.placeAt(timeline.seconds());
        }
        startsAtEnd = false;
        changes.clear();
        changes.tick(++tick);
        boolean isShown = blankTicks > 0 ? stayBlank() : sought != null ? seek(sought) : play();
        if (isShown) {
            reading = read();
        }
        if (tick % Math.max(1, screen.shown().description.settings().tickHz() / NOTICES_PER_SECOND) == 0
                || (isShown && !cued.isEmpty())) {
            changes.call(new Call(Audience.EVERYONE, 0, 0, true, reading.toMessage()));
        }
        screen.endTick(changes);
        links.forEach(link -> link.publish(changes, screen, tick, isNewScreen));
        isNewScreen = false;
        if (isShown && sought == null) {
            cued.forEach(done -> done.complete(reading));
            cued.clear();
        }
    }

    private boolean play() {
        int count = 0;
        boolean isJump = false;
        behind -= isPaused ? 0 : speed;
        for (; behind < 0 && !isJump && !playhead.isAtEnd(); behind++, count++) {
            isJump = !playhead.advance();
            if (isJump || hasOtherTypes(playhead.world())) {
                // What is left of the ticks before has nothing to run on.
                isJump = true;
                calls.clear();
            }
            calls.addAll(playhead.world().calls);
            playhead.world().calls.clear();
        }
        behind = isJump ? 0 : Math.max(0, behind);
        stride = count > 0 ? count : stride;
        return show(count > 0, isJump);
    }

    private boolean seek(Place place) {
        for (int rows = 0;
                rows < SEEK_ROWS_PER_TICK;
                rows += 1 + playhead.world().taken().cardinality()) {
            boolean isThere = playhead.approach(place);
            playhead.world().calls.clear();
            if (isThere) {
                sought = null;
                return show(true, true);
            }
        }
        return false;
    }

    /** Returns false if the playhead's world cannot be shown yet. */
    private boolean show(boolean isNew, boolean isJump) {
        WorldCopy world = playhead.world();
        if (world.worldId != screen.shown().worldId) {
            // Another world uses the same ids for other actors, so clients have to lose every actor first.
            screen.writeValues(changes, screen.shown().emptied(), true, true, 1);
            calls.clear();
            blankTicks = 1;
            return false;
        }
        if (hasOtherTypes(world)) {
            screen = newScreen(world);
        }
        screen.writeValues(changes, world, isNew, isJump, 1 - behind / stride);
        for (int order = 0; order < calls.size(); order++) {
            screen.writeCall(changes, calls.get(order), 1 + order);
        }
        calls.clear();
        return true;
    }

    /**
     * Gives clients a second to take the destroys. A gateway's baselines know an actor only by its id too, and it drops them only for
     * other types, so it is then shown a world without any.
     */
    private boolean stayBlank() {
        WorldDescription old = screen.shown().description;
        WorldCopy next = playhead.world();
        if (old.types().isEmpty()) {
            blankTicks = 0;
            screen = newScreen(next);
            return show(true, true);
        }
        if (++blankTicks > old.settings().tickHz()) {
            if (next.description.settings().tickHz() != old.settings().tickHz()) {
                spectators.endAll("the recording goes on at another tick rate; join again");
            }
            screen = new Screen(
                    new WorldCopy(0, WORLD_NAME, new WorldDescription(old.settings(), old.transfers(), List.of())));
            isNewScreen = true;
        }
        return false;
    }

    private Screen newScreen(WorldCopy world) {
        spectators.onWorld(world);
        isNewScreen = true;
        checked = world;
        return new Screen(world);
    }

    /** Each keyframe has its own description, so each is compared once. */
    private boolean hasOtherTypes(WorldCopy world) {
        if (!world.equals(checked)
                && Arrays.equals(
                        world.description.encode(), screen.shown().description.encode())) {
            checked = world;
        }
        return !world.equals(checked);
    }

    private PlaybackReading read() {
        return new PlaybackReading(
                playhead.world().name,
                isPaused,
                speed,
                playhead.seconds(),
                timeline.seconds(),
                playhead.world().tick,
                delaySeconds,
                spectators.count(),
                timeline.parts(),
                timeline.unfinishedParts(),
                timeline.damage());
    }
}
