/** The numbers that engine, gateways and clients agree on. */
@NullMarked
package io.throng.model.internal.settings;

import org.jspecify.annotations.NullMarked;
