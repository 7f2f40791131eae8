package io.throng.engine.internal.levels;

import java.util.List;

/** Start-up actors that spawn together. The level's own actors form a sublevel whose name is empty. */
public record Sublevel(String name, boolean isLoadedAtStart, List<StartupActor> actors) {}
