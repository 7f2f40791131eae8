/**
 * A whole gateway, without I/O. It is one thread that shares nothing.
 *
 * <pre>
 * engine --&gt; uplink --&gt; mirror --&gt; ranking --&gt; view (events) --&gt; packing (state) --&gt; session --&gt; client
 * engine &lt;-- uplink &lt;------------------------------------------------------------- session &lt;-- client
 * </pre>
 */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.core;
