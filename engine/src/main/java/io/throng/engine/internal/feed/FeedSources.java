package io.throng.engine.internal.feed;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.calls.InputDispatcher;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.journal.Releases;
import io.throng.engine.internal.players.ConnectionTable;
import io.throng.engine.internal.publishing.Snapshots;
import io.throng.model.internal.types.WorldDescription;

/** The parts of a world that its gateways are fed from, and that their clients' input goes to. */
public record FeedSources(
        WorldDescription description,
        WorldClock clock,
        ActorTable actors,
        ConnectionTable connections,
        Snapshots snapshots,
        InputDispatcher inputs,
        Releases releases,
        Counters counters) {}
