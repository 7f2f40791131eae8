package io.throng.bench.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/** One row of a table: a number worked out from the results of some jobs, which it is given in order. */
record Figure(String label, Target target, List<Job> jobs, ToDoubleFunction<List<JsonNode>> value) {

    static Figure of(String label, Job job, String pointer, Target target) {
        return new Figure(label, target, List.of(job), results -> number(results.get(0), pointer));
    }

    static Figure of(String label, Job job, String pointer) {
        return of(label, job, pointer, Target.NONE);
    }

    /** The same number from two jobs, combined. */
    static Figure comparing(String label, Job job, Job other, String pointer, DoubleBinaryOperator how, Target target) {
        return new Figure(
                label,
                target,
                List.of(job, other),
                results -> how.applyAsDouble(number(results.get(0), pointer), number(results.get(1), pointer)));
    }

    /** How many of a load test's own checks failed: replicas, drops, RPCs and those of its scenario. */
    static Figure failures(Job job) {
        return new Figure("failed checks", Target.ZERO, List.of(job), results -> {
            JsonNode failures = results.get(0).path("failures");
            return failures.isArray() ? failures.size() : Double.NaN;
        });
    }

    static double number(JsonNode result, String pointer) {
        JsonNode found = result.at(pointer);
        return found.isNumber() ? found.doubleValue() : Double.NaN;
    }
}
