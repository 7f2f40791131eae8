package io.throng.fuzz;

import java.util.List;
import java.util.function.Consumer;

/** Some decoders, and how to put an input through them. */
interface Target {
    /** Valid inputs, from the real encoders. */
    List<byte[]> seeds();

    /**
     * Builds fresh state for one input, so that a finding repeats by itself. What this allocates is not counted. The
     * result swallows the decoders' declared exception, and anything that it throws is a finding.
     */
    Consumer<byte[]> prepare();
}
