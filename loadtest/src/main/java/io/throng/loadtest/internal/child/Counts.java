package io.throng.loadtest.internal.child;

import java.util.Map;

/** A process's counters, by label. */
public record Counts(Map<String, Long> byLabel) {}
