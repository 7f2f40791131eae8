/** The gateway's thread, clock, socket and Aeron link. */
@NullMarked
package io.throng.gateway.internal.service;

import org.jspecify.annotations.NullMarked;
