package io.throng.engine.internal.operations;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;

/** Tells a caller why a request's body cannot be read. Most of Jackson's own messages name its classes and settings. */
public final class JsonMistakes {
    private JsonMistakes() {}

    public static String describe(JsonProcessingException mistake) {
        return "the body is not JSON (" + causeOf(mistake) + ")";
    }

    private static String causeOf(JsonProcessingException mistake) {
        String message = String.valueOf(mistake.getOriginalMessage());
        JsonLocation place = mistake.getLocation();
        if (mistake instanceof StreamConstraintsException) {
            return "it is nested too deeply, or a number or a name is too long";
        } else if (message.startsWith("Duplicate field")) {
            return message;
        } else if (message.startsWith("Unexpected end-of-input")) {
            return "it ends too soon; look for a missing quote or bracket";
        }
        String problem = message.startsWith("Trailing token") ? "more follows its end" : "it has a syntax error";
        return place == null
                ? problem
                : problem + ", near line " + place.getLineNr() + ", column " + place.getColumnNr();
    }
}
