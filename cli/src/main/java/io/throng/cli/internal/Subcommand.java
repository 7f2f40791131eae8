package io.throng.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand that writes to wherever picocli's output goes. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    final PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    final Map<String, String> environment() {
        return ((Throng) requireNonNull(spec).root().userObject()).environment;
    }

    final PrintWriter err() {
        return requireNonNull(spec).commandLine().getErr();
    }
}
