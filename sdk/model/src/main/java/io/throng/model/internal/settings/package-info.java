/** The numbers that engine, gateways and clients agree on. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.settings;
