import { Injectable } from '@nestjs/common';
import { type Image, InputError, type Message } from '@tiebreak/contracts';
import { bytesOfImages, faultOfImage, imagesIn, imageTypeOf } from '@tiebreak/contracts/images';
import type { RequestMessage } from '@tiebreak/judging';
import type { Caller, FailedCall } from '@tiebreak/providers';
import { FilesService } from '../../arenas/files/files.service';
import { ByteAllowance } from '../../calls/limits/byte-allowance';
import { logFault } from './log-fault';

/** Each image in flight is in memory several times over. */
const MOST_BYTES_IN_FLIGHT = 32 * 1024 * 1024;

const unsent = (kind: FailedCall['class'], reason: FailedCall['reason'], message: string): FailedCall => ({
  ok: false,
  class: kind,
  reason,
  message,
  latencyMs: 0,
});

/** Tasks, jobs and a call's identity have only the hashes of images. The bytes are loaded for the call itself. */
@Injectable()
export class CallImagesService {
  private readonly allowance = new ByteAllowance(MOST_BYTES_IN_FLIGHT);

  constructor(private readonly files: FilesService) {}

  sendingImages(arenaId: number, caller: Caller): Caller {
    return {
      call: async (request, signal) => {
        const images = imagesIn(request.messages);
        if (images.length === 0) return caller.call(request, signal);
        const send = async () => {
          const messages = await this.load(arenaId, request.messages);
          return Array.isArray(messages) ? caller.call({ ...request, messages }, signal) : messages;
        };
        const result = await this.allowance.hold(bytesOfImages(images), send, signal);
        return result ?? unsent('passing', 'aborted', 'The call was stopped.');
      },
    };
  }

  async load(arenaId: number, messages: Message[]): Promise<Message[] | FailedCall> {
    if (imagesIn(messages).length === 0) return messages;
    try {
      const bytes = await this.files.readAll(arenaId, [
        ...new Set(imagesIn(messages).map(({ hash }) => hash)),
      ]);
      return messages.map((message) => withBytes(message, bytes));
    } catch (error) {
      // Its case was deleted meanwhile.
      if (error instanceof InputError) return unsent('call', 'bad-request', error.message);
      logFault(error);
      return unsent('passing', 'server-error', 'Its images could not be read from the store.');
    }
  }
}

/**
 * An artifact is an image only by its name. One that is none must not fail the call, or leaving a broken file would
 * spare a contestant its loss.
 */
function withBytes(message: RequestMessage, stored: Map<string, Buffer>): RequestMessage {
  if (!message.images) return message;
  const notes: string[] = [];
  const images = message.images.flatMap((image, index): Image[] => {
    const bytes = stored.get(image.hash)!;
    const fault = faultOfImage(bytes);
    if (!fault) return [{ ...image, mediaType: imageTypeOf(bytes)!, data: bytes.toString('base64') }];
    notes.push(`Image ${index + 1} is not attached, since it ${fault}. The others keep their numbers.`);
    return [];
  });
  if (notes.length === 0) return { ...message, images };
  // The notes come first, so no other call begins like this one.
  return { ...message, content: [...notes, message.content].join('\n\n'), images, cacheMarks: undefined };
}
