import { Global, Module } from '@nestjs/common';
import { KeyAddressesController } from './key-addresses.controller';
import { KeyAddressesService } from './key-addresses.service';

/** Global, since whatever stores an endpoint or calls one must ask it. */
@Global()
@Module({
  controllers: [KeyAddressesController],
  providers: [KeyAddressesService],
  exports: [KeyAddressesService],
})
export class KeyAddressesModule {}
