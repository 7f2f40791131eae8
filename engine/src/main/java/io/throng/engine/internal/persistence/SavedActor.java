package io.throng.engine.internal.persistence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One actor's saved values. After they are written to a checkpoint or read from one, they are held as compact JSON
 * text. An engine therefore needs no more memory to restore a checkpoint than it had when it wrote it. Any thread.
 */
public final class SavedActor {
    /** A value's property and type. Actors of one type share one list of headings, to save memory. */
    record Heading(String property, String type) {}

    private @Nullable Supplier<List<SavedValue>> source;
    private List<Heading> headings = List.of();

    /** A line of JSON for each heading, in UTF-8. */
    private byte[] lines = {};

    /** {@code source} is asked by whichever thread first needs the values. */
    public SavedActor(Supplier<List<SavedValue>> source) {
        this.source = source;
    }

    public synchronized List<SavedValue> values() {
        if (source != null) {
            return source.get();
        }
        List<SavedValue> values = new ArrayList<>(headings.size());
        Iterator<String> json = jsonOfEach();
        for (Heading heading : headings) {
            values.add(new SavedValue(heading.property, heading.type, CheckpointFormat.parse(json.next())));
        }
        return values;
    }

    /**
     * Converts the values to their compact form.
     *
     * @param known the lists of headings that other actors use. A new list is added to it.
     */
    synchronized SavedActor compact(Map<List<Heading>, List<Heading>> known) {
        if (source != null) {
            List<SavedValue> values = source.get();
            headings = known.computeIfAbsent(
                    values.stream()
                            .map(saved -> new Heading(saved.property(), saved.type()))
                            .toList(),
                    own -> own);
            lines = values.stream()
                    .map(saved -> CheckpointFormat.print(saved.value()))
                    .collect(Collectors.joining("\n"))
                    .getBytes(UTF_8);
            source = null;
        }
        return this;
    }

    /** Writes a JSON object for each value. Call {@link #compact} first. */
    synchronized void write(JsonGenerator out) throws IOException {
        Iterator<String> json = jsonOfEach();
        for (Heading heading : headings) {
            out.writeStartObject();
            out.writeStringField("property", heading.property);
            out.writeStringField("type", heading.type);
            out.writeFieldName("value");
            out.writeRawValue(json.next());
            out.writeEndObject();
        }
    }

    private Iterator<String> jsonOfEach() {
        return new String(lines, UTF_8).lines().iterator();
    }
}
