import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ArenasModule } from '../arenas/arenas.module';
import { AccessGuard } from './access.guard';
import { Gatekeeper } from './gatekeeper';
import { InvitesController } from './invites.controller';
import { InvitesService } from './invites.service';
import { KeyAddressesModule } from './key-addresses.module';
import { OwnerToken } from './owner-token';
import { SessionsController } from './sessions.controller';
import { SessionsService } from './sessions.service';
import { SignInLimit } from './sign-in-limit';
import { Site } from './site';

@Module({
  imports: [ArenasModule, KeyAddressesModule],
  controllers: [InvitesController, SessionsController],
  providers: [
    Gatekeeper,
    InvitesService,
    OwnerToken,
    SessionsService,
    SignInLimit,
    Site,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: [Gatekeeper],
})
export class AccessModule {}
