import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parseJson, stringifyJson, type Json, type JsonObject } from '@stackwire/expr/json';
import { pause } from '@stackwire/kube';
import PQueue from 'p-queue';
import { review } from './review.ts';

/** A review holds an object twice, and the API server takes none above 3 MiB. */
const MOST_REQUEST_BYTES = 8 * 1024 * 1024;
/** Anything in the cluster can reach the port, so what all callers together make us hold is bounded too. */
const MOST_HELD_BYTES = 4 * MOST_REQUEST_BYTES;
/** A review that took this long is followed by a rest as long, so that reviews never take all of the process's time. */
const SLOW_REVIEW_MS = 100;

class Refusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

/** Answers AdmissionReviews on any path. The API server admits an object when the answer is an HTTP error. */
export function reviewListener(onError: (error: unknown) => void): RequestListener {
  const queue = new PQueue({ concurrency: 1 });
  let heldBytes = 0;
  let restUntil = 0;

  async function answer(request: IncomingMessage): Promise<JsonObject> {
    checkHeaders(request);
    const chunks: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        bytes += chunk.length;
        heldBytes += chunk.length;
        if (bytes > MOST_REQUEST_BYTES) throw tooLarge();
        if (heldBytes > MOST_HELD_BYTES) throw new Refusal(503, 'too many requests at once');
        chunks.push(chunk);
      }
      return await queue.add(async () => {
        // One review to a turn of the event loop, so that a burst of them cannot starve the Lease.
        const restMs = restUntil - performance.now();
        await (restMs > 0 ? pause(restMs) : nextTurn());
        if (request.socket.destroyed) throw new Refusal(408, 'the caller has left');
        const began = performance.now();
        try {
          return answerText(Buffer.concat(chunks).toString());
        } finally {
          const tookMs = performance.now() - began;
          if (tookMs >= SLOW_REVIEW_MS) restUntil = performance.now() + tookMs;
        }
      });
    } finally {
      heldBytes -= bytes;
    }
  }

  return (request, response) => {
    answer(request).then(
      (body) => response.writeHead(200, { 'content-type': 'application/json' }).end(stringifyJson(body)),
      (error: unknown) => {
        if (!(error instanceof Refusal) && request.complete) onError(error);
        refuse(response, error instanceof Refusal ? error : new Refusal(500, 'the object could not be checked'));
      },
    );
  };
}

function checkHeaders({ method, headers }: IncomingMessage): void {
  if (method !== 'POST') throw new Refusal(405, 'send an AdmissionReview by POST');
  if (Number(headers['content-length']) > MOST_REQUEST_BYTES) throw tooLarge();
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) {
    throw new Refusal(415, 'the content type must be application/json');
  }
}

function answerText(text: string): JsonObject {
  let body: Json;
  try {
    body = parseJson(text);
  } catch {
    throw new Refusal(400, 'the body is not JSON');
  }
  const answer = review(body);
  if (!answer) throw new Refusal(400, 'the body is not an AdmissionReview with a request.uid');
  return answer;
}

function tooLarge(): Refusal {
  return new Refusal(413, `the body is larger than ${MOST_REQUEST_BYTES} bytes`);
}

/** Closes the connection, so that the rest of the body is never read. */
function refuse(response: ServerResponse, { code, message }: Refusal): void {
  response.writeHead(code, { 'content-type': 'text/plain', connection: 'close' }).end(`${message}\n`);
}
