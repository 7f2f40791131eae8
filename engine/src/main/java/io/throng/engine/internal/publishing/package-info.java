/** What the gateways are told: each tick's changes, and snapshots. */
@NullMarked
package io.throng.engine.internal.publishing;

import org.jspecify.annotations.NullMarked;
