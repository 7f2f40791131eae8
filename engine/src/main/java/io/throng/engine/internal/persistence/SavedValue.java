package io.throng.engine.internal.persistence;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One property's value. A property has several if a patch changed its type and an earlier value did not fit.
 *
 * @param type how it was declared, in words. It is compared and shown, never parsed.
 */
public record SavedValue(String property, String type, JsonNode value) {}
