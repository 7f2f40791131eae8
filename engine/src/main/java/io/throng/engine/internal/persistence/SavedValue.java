package io.throng.engine.internal.persistence;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One saved value of a property. A property has several if a patch changed its type and an earlier value did not fit.
 *
 * @param type the property's declared type, in words. This text is compared and shown, but never parsed.
 */
public record SavedValue(String property, String type, JsonNode value) {}
