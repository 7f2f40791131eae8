/** What a gateway sends, by level, actor type and property, at a cost that packing does not feel. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.metering;
